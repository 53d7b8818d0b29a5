package dev.tarn.query.function;

import dev.tarn.query.function.JsonPath.Step;
import dev.tarn.types.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change at one place of a document. It does nothing where the place's parent is missing.
 *
 * @param value null to remove what is there
 */
record JsonEdit(@Nullable Json value, boolean adds, boolean replaces) {
    Json apply(Json document, List<Step> steps) {
        if (steps.isEmpty()) {
            return replaces && value != null ? value : document;
        }
        Step step = steps.get(0);
        List<Step> rest = steps.subList(1, steps.size());
        List<Json> found = step.from(document);
        if (found.isEmpty()) {
            return rest.isEmpty() && adds && value != null ? extended(document, step, value) : document;
        }
        int place = step.placeIn(document);
        if (place < 0) {
            return apply(document, rest);
        }
        return with(document, place, rest.isEmpty() && value == null ? null : apply(found.get(0), rest));
    }

    private static Json extended(Json parent, Step step, Json added) {
        String key = step.key();
        if (key == null) {
            List<Json> items = new ArrayList<>(parent instanceof Json.Items array ? array.items() : List.of(parent));
            items.add(added);
            return new Json.Items(items);
        }
        if (parent instanceof Json.Members object) {
            List<Json.Member> members = new ArrayList<>(object.members());
            members.add(new Json.Member(key, added));
            return new Json.Members(members);
        }
        return parent;
    }

    private static Json with(Json parent, int place, @Nullable Json child) {
        if (parent instanceof Json.Members object) {
            List<Json.Member> members = new ArrayList<>(object.members());
            String key = members.remove(place).key();
            if (child != null) {
                members.add(place, new Json.Member(key, child));
            }
            return new Json.Members(members);
        }
        List<Json> items = new ArrayList<>(parent.children());
        items.remove(place);
        if (child != null) {
            items.add(place, child);
        }
        return new Json.Items(items);
    }
}
