package dev.tarn.schema;

import dev.tarn.types.ErrorCode;
import dev.tarn.types.Names;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One list of properties, in which every name is known and every value is valid by itself. */
final class DeclaredProperties {
    private final List<TableProperty<?>> known;
    private final Map<String, PropertyDraft> drafts = new LinkedHashMap<>();
    private final Map<String, String> texts = new HashMap<>();

    DeclaredProperties(List<PropertyDraft> declared, List<TableProperty<?>> known) {
        this.known = known;
        for (PropertyDraft draft : declared) {
            TableProperty<?> property = find(draft.name());
            try {
                Objects.requireNonNull(property.parser().apply(draft.value()));
            } catch (TarnException failure) {
                throw draft.invalid(failure.reason(), failure.fix());
            }
            texts.put(draft.name().text(), draft.value());
            drafts.put(draft.name().text(), draft);
        }
    }

    boolean has(TableProperty<?> property) {
        return drafts.containsKey(property.name());
    }

    <T> T value(TableProperty<T> property) {
        return property.valueIn(texts);
    }

    Collection<PropertyDraft> all() {
        return drafts.values();
    }

    /** The declaration of a property that {@link #has} found. */
    PropertyDraft draft(TableProperty<?> property) {
        return Objects.requireNonNull(drafts.get(property.name()));
    }

    TarnException invalid(TableProperty<?> property, String complaint, String fix) {
        return draft(property).invalid(complaint, fix);
    }

    /** The names and values, in a map that the caller may change. */
    Map<String, String> toMap() {
        return new HashMap<>(texts);
    }

    void refuseUnsupported() {
        for (PropertyDraft draft : drafts.values()) {
            if (!find(draft.name()).supports(draft.value())) {
                throw TarnException.unsupported(
                        "The property " + Names.quoteText(draft.name().text()) + " = " + Names.quoteText(draft.value()),
                        draft.name().position(),
                        "Remove it.");
            }
        }
    }

    private TableProperty<?> find(Word name) {
        for (TableProperty<?> property : known) {
            if (property.isNamed(name.text())) {
                return property;
            }
        }
        List<String> names = known.stream().map(TableProperty::name).toList();
        throw new TarnException(
                ErrorCode.INVALID_PROPERTY,
                "Unknown properties: " + name,
                name.position(),
                Spelling.suggest(name.text(), names, "No property of that name can stand here; remove it."));
    }
}
