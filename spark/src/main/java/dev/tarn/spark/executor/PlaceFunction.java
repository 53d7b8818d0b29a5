package dev.tarn.spark.executor;

import dev.tarn.types.DataType;
import dev.tarn.types.TarnException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF2;
import org.jspecify.annotations.Nullable;

/** The SQL function of a packed {@link RowPlacer} and a struct of its inputs. It gives the parts of a {@link RowPlacer.Placed}. */
public final class PlaceFunction implements UDF2<byte[], Row, Row> {
    private static final long serialVersionUID = 1L;

    /** The driver folds constants with one instance for all statements, hence one field for both. */
    private transient volatile @Nullable Unpacked last;

    private static final class Unpacked {
        final byte[] parcel;
        final RowPlacer placer;
        final List<DataType> inputs;

        Unpacked(byte[] parcel) {
            this.parcel = parcel;
            this.placer = Parcel.unpack(parcel, RowPlacer.class);
            this.inputs = placer.inputs();
        }
    }

    @Override
    public Row call(byte[] parcel, Row row) {
        Unpacked known = last;
        // A literal is the same array for each row.
        if (known == null || known.parcel != parcel) {
            known = new Unpacked(parcel);
            last = known;
        }
        try {
            List<@Nullable Object> values = new ArrayList<>(known.inputs.size());
            for (DataType type : known.inputs) {
                values.add(SparkValues.read(row.get(values.size()), type));
            }
            RowPlacer.Placed placed = known.placer.place(values);
            return RowFactory.create(placed.share(), placed.key(), placed.row());
        } catch (TarnException failure) {
            throw Parcel.carrying(failure);
        }
    }
}
