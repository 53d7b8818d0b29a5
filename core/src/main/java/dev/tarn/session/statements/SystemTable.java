package dev.tarn.session.statements;

import dev.tarn.session.Result;
import dev.tarn.syntax.tree.ShowFilter;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A table of {@code information_schema} or {@code mysql}. Its items are gathered only when it is read. */
record SystemTable<T>(Listing<T> listing, Supplier<List<T>> items) {
    /** One that tools read, about things that Tarn does not have. Spaces part the names. */
    static SystemTable<?> empty(String columns) {
        return new SystemTable<>(new Listing<Object>().fixed(null, columns.split(" ", -1)), List::of);
    }

    Result show() {
        return listing.show(items.get());
    }

    Result show(ShowFilter filter, StatementContext context) {
        return listing.show(items.get(), filter, context);
    }

    List<List<@Nullable Object>> rows() {
        return listing.rows(items.get());
    }
}
