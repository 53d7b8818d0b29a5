package dev.tarn.syntax;

import static dev.tarn.syntax.Terminals.position;

import dev.tarn.syntax.grammar.TarnSqlParser.CastTypeContext;
import dev.tarn.syntax.grammar.TarnSqlParser.MemberContext;
import dev.tarn.syntax.grammar.TarnSqlParser.TypeContext;
import dev.tarn.types.DataType;
import dev.tarn.types.Field;
import dev.tarn.types.Names;
import dev.tarn.types.Position;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.List;

/** Turns Doris's and Dremio's type names into types. */
final class TypeBuilder {
    private static final int DEFAULT_DECIMAL_SCALE = 9;
    private static final int TIMESTAMP_SCALE = 3;
    private static final List<String> USUAL_NAMES = List.of(
            "BOOLEAN",
            "TINYINT",
            "SMALLINT",
            "INT",
            "INTEGER",
            "BIGINT",
            "LARGEINT",
            "FLOAT",
            "DOUBLE",
            "DECIMAL",
            "DATE",
            "DATETIME",
            "TIMESTAMP",
            "TIMESTAMPTZ",
            "TIME",
            "CHAR",
            "VARCHAR",
            "STRING",
            "TEXT",
            "JSON",
            "VARBINARY",
            "IPV4",
            "IPV6",
            "ARRAY",
            "MAP",
            "STRUCT",
            "BITMAP",
            "HLL",
            "QUANTILE_STATE");

    private final TypeContext syntax;
    private final String name;

    private TypeBuilder(TypeContext syntax) {
        this.syntax = syntax;
        String first = Terminals.upper(syntax.start);
        name = first + (syntax.PRECISION() != null ? " PRECISION" : "") + (syntax.VARYING() != null ? " VARYING" : "");
    }

    static DataType type(TypeContext syntax) {
        try {
            return new TypeBuilder(syntax).build();
        } catch (TarnException failure) {
            throw failure.at(position(syntax));
        }
    }

    /** In a cast, CHAR without a length keeps the whole text, and MySQL's SIGNED and UNSIGNED are types. */
    static DataType castType(CastTypeContext syntax) {
        String text = Terminals.upper(syntax.start) + (syntax.WORD() == null ? "" : " " + Terminals.upper(syntax.stop));
        if (syntax.type().getChildCount() == 1) {
            DataType special = switch (text) {
                case "SIGNED", "SIGNED INT", "SIGNED INTEGER" -> DataType.BIGINT;
                case "UNSIGNED", "UNSIGNED INT", "UNSIGNED INTEGER" -> DataType.LARGEINT;
                case "CHAR", "CHARACTER" -> DataType.VARCHAR;
                default -> null;
            };
            if (special != null) {
                return special;
            }
        }
        if (syntax.WORD() != null) {
            throw unknown(text, position(syntax));
        }
        return type(syntax.type());
    }

    private DataType build() {
        return switch (name) {
            case "BOOLEAN", "BOOL" -> ignoringWidth(DataType.BOOLEAN);
            case "TINYINT" -> ignoringWidth(DataType.TINYINT);
            case "SMALLINT" -> ignoringWidth(DataType.SMALLINT);
            case "INT", "INTEGER" -> ignoringWidth(DataType.INT);
            case "BIGINT" -> ignoringWidth(DataType.BIGINT);
            case "LARGEINT" -> ignoringWidth(DataType.LARGEINT);
            case "FLOAT", "REAL" -> plain(DataType.FLOAT);
            case "DOUBLE", "DOUBLE PRECISION" -> plain(DataType.DOUBLE);
            case "DECIMAL", "DECIMALV3", "DEC", "NUMERIC" -> decimal(sizes(2));
            case "DATE", "DATEV1", "DATEV2" -> ignoringWidth(DataType.DATE);
            case "DATETIMEV1" -> plain(DataType.DATETIME);
            case "DATETIME", "DATETIMEV2" -> DataType.datetime(size(0));
            case "TIMESTAMP" -> DataType.datetime(size(TIMESTAMP_SCALE));
            case "TIMESTAMPTZ" -> DataType.timestamptz(size(0));
            case "TIME", "TIMEV2" -> DataType.time(size(0));
            case "CHAR", "CHARACTER" -> DataType.character(length(1));
            case "VARCHAR", "CHAR VARYING", "CHARACTER VARYING" ->
                DataType.varchar(length(DataType.MAX_VARCHAR_LENGTH));
            case "STRING", "TEXT" -> ignoringWidth(DataType.STRING);
            case "JSON", "JSONB" -> plain(DataType.JSON);
            case "VARBINARY", "BINARY", "BINARY VARYING" -> ignoringWidth(DataType.VARBINARY);
            case "IPV4" -> plain(DataType.IPV4);
            case "IPV6" -> plain(DataType.IPV6);
            case "BITMAP" -> plain(DataType.BITMAP);
            case "HLL" -> plain(DataType.HLL);
            case "QUANTILE_STATE" -> plain(DataType.QUANTILE_STATE);
            case "ARRAY", "LIST" -> DataType.array(elements(1, "ARRAY<INT>").get(0));
            case "MAP" -> map(elements(2, "MAP<STRING, INT>"));
            case "STRUCT", "ROW" -> struct();

            case "DECIMALV2" -> throw unsupported("Use DECIMAL.");
            case "VARIANT" -> throw unsupported("Use JSON.");
            case "AGG_STATE" -> throw unsupported("");
            default -> throw unknown(name, position(syntax));
        };
    }

    private DataType plain(DataType type) {
        sizes(0);
        return type;
    }

    /** The number in INT(11) is a display width, which changes no value. */
    private DataType ignoringWidth(DataType type) {
        sizes(1);
        return type;
    }

    private static DataType decimal(List<Integer> sizes) {
        return sizes.isEmpty()
                ? DataType.decimal(DataType.MAX_DECIMAL_PRECISION, DEFAULT_DECIMAL_SCALE)
                : DataType.decimal(sizes.get(0), sizes.size() == 2 ? sizes.get(1) : 0);
    }

    private static DataType map(List<DataType> elements) {
        return DataType.map(elements.get(0), elements.get(1));
    }

    /** As in Doris, a column's length of 0 is one that is not stated. */
    private int length(int otherwise) {
        int length = size(otherwise);
        return length == 0 && !(syntax.getParent() instanceof CastTypeContext) ? otherwise : length;
    }

    private int size(int otherwise) {
        List<Integer> sizes = sizes(1);
        return sizes.isEmpty() ? otherwise : sizes.get(0);
    }

    private List<Integer> sizes(int most) {
        if (syntax.INTEGER().size() > most || !syntax.member().isEmpty()) {
            throw malformed(most == 0 ? name : name + (most == 1 ? "(n)" : "(precision, scale)"));
        }
        return Terminals.each(syntax.INTEGER(), digits -> Terminals.smallCount(digits.getSymbol()));
    }

    private List<DataType> elements(int count, String example) {
        if (syntax.member().size() != count
                || syntax.member().stream().anyMatch(member -> member.identifier() != null)) {
            throw malformed(example);
        }
        return Terminals.each(syntax.member(), member -> type(member.type()));
    }

    private DataType struct() {
        if (syntax.member().isEmpty() || syntax.member().stream().anyMatch(member -> member.identifier() == null)) {
            throw malformed("STRUCT<name:STRING, age:INT>");
        }
        return DataType.struct(Terminals.each(syntax.member(), TypeBuilder::member));
    }

    /** A type has no place for a member's comment, which changes no answer. */
    private static Field member(MemberContext member) {
        return new Field(Names.fold(Terminals.word(member.identifier())), type(member.type()));
    }

    private TarnException malformed(String example) {
        return SyntaxErrors.error(
                "The type " + name + " has the wrong arguments", position(syntax), "Write it like " + example + ".");
    }

    private TarnException unsupported(String fix) {
        return TarnException.unsupported("The type " + name, position(syntax), fix);
    }

    private static TarnException unknown(String name, Position position) {
        return SyntaxErrors.error(
                "Unknown type " + name,
                position,
                Spelling.suggest(name, USUAL_NAMES, "The types are " + String.join(", ", USUAL_NAMES) + "."));
    }
}
