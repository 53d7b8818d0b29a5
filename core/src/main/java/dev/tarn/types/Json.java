package dev.tarn.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON document, taken apart. A value of the type JSON is its text, as {@link JsonText} prints it. */
public sealed interface Json {
    enum Keyword implements Json {
        NULL,
        TRUE,
        FALSE
    }

    /** It keeps its digits, however many there are. */
    record Numeral(String text) implements Json {
        public boolean isWhole() {
            return text.indexOf('.') < 0 && text.indexOf('e') < 0 && text.indexOf('E') < 0;
        }
    }

    record Text(String value) implements Json {}

    record Items(List<Json> items) implements Json {}

    /** An object. As in Doris, it keeps the order of its keys and their repeats, and a search finds the first. */
    record Members(List<Member> members) implements Json {
        /** The place of the key, or -1. */
        public int indexOf(String key) {
            for (int i = 0; i < members.size(); i++) {
                if (members.get(i).key().equals(key)) {
                    return i;
                }
            }
            return -1;
        }

        public @Nullable Json get(String key) {
            int index = indexOf(key);
            return index < 0 ? null : members.get(index).value();
        }
    }

    record Member(String key, Json value) {}

    /** The values directly inside an array or an object. */
    default List<Json> children() {
        if (this instanceof Members object) {
            return object.members().stream().map(Member::value).toList();
        }
        return this instanceof Items array ? array.items() : List.of();
    }
}
