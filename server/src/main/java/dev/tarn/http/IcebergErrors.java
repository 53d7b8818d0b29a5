package dev.tarn.http;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.TarnException;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NamespaceNotEmptyException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.exceptions.ServiceFailureException;
import org.apache.iceberg.exceptions.UnprocessableEntityException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.eclipse.jetty.http.HttpException;
import org.slf4j.LoggerFactory;

/** Failures as Iceberg's REST clients tell them apart: by the status, and by the name of an exception. */
final class IcebergErrors {
    private static final Map<Class<? extends RuntimeException>, Integer> STATUS = Map.ofEntries(
            Map.entry(BadRequestException.class, 400),
            Map.entry(IllegalArgumentException.class, 400),
            Map.entry(ValidationException.class, 400),
            Map.entry(NotAuthorizedException.class, 401),
            Map.entry(ForbiddenException.class, 403),
            Map.entry(NoSuchNamespaceException.class, 404),
            Map.entry(NoSuchTableException.class, 404),
            Map.entry(UnsupportedOperationException.class, 406),
            Map.entry(AlreadyExistsException.class, 409),
            Map.entry(CommitFailedException.class, 409),
            Map.entry(NamespaceNotEmptyException.class, 409),
            Map.entry(UnprocessableEntityException.class, 422),
            Map.entry(CommitStateUnknownException.class, 500),
            Map.entry(ServiceFailureException.class, 500));

    private IcebergErrors() {}

    static ErrorResponse of(RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof TarnException known) {
            return error(kindOf(known.code()), message);
        }
        if (failure instanceof HttpException) {
            return error(BadRequestException.class, "The request is malformed.");
        }
        for (Class<?> kind = failure.getClass(); kind != null; kind = kind.getSuperclass()) {
            if (STATUS.containsKey(kind)) {
                return error(kind, message);
            }
        }
        LoggerFactory.getLogger(IcebergErrors.class).error("A request to the Iceberg catalog failed", failure);
        return error(ServiceFailureException.class, "This is a fault in Tarn; its log has the cause.");
    }

    static ErrorResponse unknownEndpoint() {
        return error(
                UnsupportedOperationException.class, "There is no such endpoint. /iceberg/v1/config lists them all.");
    }

    private static Class<? extends RuntimeException> kindOf(ErrorCode code) {
        return switch (code) {
            case LOGIN_DENIED -> NotAuthorizedException.class;
            case ACCESS_DENIED, READ_ONLY -> ForbiddenException.class;
            case UNKNOWN_CATALOG, UNKNOWN_DATABASE -> NoSuchNamespaceException.class;
            case UNKNOWN_TABLE -> NoSuchTableException.class;
            case DATABASE_EXISTS, TABLE_EXISTS -> AlreadyExistsException.class;
            case CONFLICT -> CommitFailedException.class;
            case COMMIT_UNKNOWN -> CommitStateUnknownException.class;
            default -> code.kind() == ErrorCode.Kind.USER ? BadRequestException.class : ServiceFailureException.class;
        };
    }

    private static ErrorResponse error(Class<?> kind, String message) {
        return ErrorResponse.builder()
                .responseCode(Objects.requireNonNull(STATUS.get(kind)))
                .withType(kind.getSimpleName())
                .withMessage(message)
                .build();
    }
}
