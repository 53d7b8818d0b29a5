package dev.tarn.session.statements;

import com.google.common.collect.Maps;
import dev.tarn.storage.S3Connection;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Position;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The PROPERTIES of a backend, a resource or a storage policy. No message quotes a value, since some are secrets. */
record StatedProperties(Map<String, String> values, Position position) {
    static StatedProperties of(Map<String, String> stated, Collection<String> known, Position position) {
        Map<String, String> values = S3Connection.normalized(stated);
        for (String name : values.keySet()) {
            if (!known.contains(name)) {
                throw new TarnException(
                        ErrorCode.INVALID_PROPERTY,
                        "Unknown properties: '" + name + "'",
                        position,
                        Spelling.suggest(
                                name,
                                known,
                                known.isEmpty() ? "Remove it." : "Here stand: " + String.join(", ", known) + "."));
            }
        }
        return new StatedProperties(values, position);
    }

    Optional<String> find(String name) {
        return Optional.ofNullable(values.get(name));
    }

    String require(String name) {
        return find(name).filter(value -> !value.isBlank()).orElseThrow(() -> invalid(name, "is missing", "Add it."));
    }

    /** Those of an S3 connection over the ones that it had, once they have been checked together. */
    Map<String, String> connection(Map<String, String> before) {
        Map<String, String> connection = new TreeMap<>(before);
        connection.putAll(Maps.filterKeys(values, S3Connection.PROPERTIES::contains));
        S3Connection unused = S3Connection.of(connection);
        return connection;
    }

    TarnException invalid(String name, String fault, String fix) {
        return new TarnException(ErrorCode.INVALID_PROPERTY, "The property '" + name + "' " + fault, position, fix);
    }
}
