package dev.tarn.query.function;

import com.google.common.base.Suppliers;
import dev.tarn.types.Names;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The function table. A name belongs to one family, and a family is built when a search first reaches it. */
enum Family {
    PREDICATES("", PredicateOperators::define),
    ARITHMETIC("", ArithmeticOperators::define),
    CONDITIONS("Conditions", ConditionFunctions::define),
    DATE_PARTS("Parts of dates", DatePartFunctions::define),
    DATE_ARITHMETIC("Date arithmetic", DateArithmeticFunctions::define),
    STRINGS("Text", StringFunctions::define),
    ROUNDING("Rounding", RoundingFunctions::define),
    SESSION("The session and the clock", SessionFunctions::define),
    DATE_CONVERSIONS("Date formats and time zones", DateConversionFunctions::define),
    DATE_PERIODS("Periods", DatePeriodFunctions::define),
    MATHEMATICS("Mathematics", MathFunctions::define),
    SEARCHES("Searching and replacing", SearchFunctions::define),
    REGULAR_EXPRESSIONS("Regular expressions", RegexFunctions::define),
    ENCODINGS("Encodings", EncodingFunctions::define),
    DISPLAY("Masks and grouped digits", DisplayFunctions::define),
    BITS("Bits", BitFunctions::define),
    URLS("URLs", UrlFunctions::define),
    ADDRESSES("IP addresses", IpFunctions::define),
    JSON("JSON", JsonFunctions::define),
    NESTED("Arrays, maps and structs", ArrayFunctions::define),
    GENERATORS("Rows for LATERAL VIEW", Generators::define),
    SKETCHES("Bitmaps, HyperLogLog and quantile states", SketchFunctions::define),
    TIMES("Times", TimeFunctions::define),
    CALENDAR("Dates in other notations", CalendarFunctions::define),
    DISTRIBUTIONS("Buckets, distributions and the globe", DistributionFunctions::define),
    IDENTIFIERS("Identifiers", IdentifierFunctions::define),
    HASHES("Hashes", HashFunctions::define),
    CIPHERS("Encryption", CipherFunctions::define),
    XML("XML", XmlFunctions::define),
    SPECIAL_FORMS("Lambdas and grouping sets", SpecialForms::define),
    AGGREGATES("Aggregates", AggregateFunctions::define),
    WINDOWS("Windows", WindowFunctions::define);

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // Built once, and never changed.
    private final Supplier<Entries> entries;

    Family(String title, Consumer<Entries> definitions) {
        this.title = title;
        this.entries = Suppliers.memoize(() -> {
            Entries table = new Entries();
            definitions.accept(table);
            return table;
        });
    }

    String title() {
        return title;
    }

    /** Operators have syntax of their own, so the reference does not list them as functions. */
    boolean isListed() {
        return !title.isEmpty();
    }

    boolean isScalar() {
        return this != AGGREGATES && this != WINDOWS;
    }

    boolean has(String name) {
        return !overloads(name).isEmpty();
    }

    List<Definition> overloads(String name) {
        return entries.get().overloads(Names.fold(name));
    }

    Set<String> names() {
        return entries.get().names();
    }
}
