package dev.tarn.bench.iceberg;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.parquet.Parquet;

/** Changes a table with Iceberg's own writers. */
record OtherEngine(Table table) {
    /** The rows share a partition. */
    DataFile append(List<?>... rows) throws IOException {
        List<Record> records =
                Stream.of(rows).map(values -> record(table.schema(), values)).toList();
        PartitionKey partition = new PartitionKey(table.spec(), table.schema());
        partition.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(records.get(0)));
        var writer = Parquet.writeData(newFile())
                .forTable(table)
                .createWriterFunc(GenericParquetWriter::create)
                .withPartition(partition)
                .<Record>build();
        try (writer) {
            writer.write(records);
        }
        table.newAppend().appendFile(writer.toDataFile()).commit();
        return writer.toDataFile();
    }

    void deletePositions(DataFile file, long... positions) throws IOException {
        var writer = Parquet.writeDeletes(newFile())
                .withSpec(table.spec())
                .withPartition(file.partition())
                .<Record>buildPositionWriter();
        try (writer) {
            for (long position : positions) {
                writer.write(PositionDelete.<Record>create().set(file.location(), position));
            }
        }
        table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
    }

    /** One Puffin file with a vector for each of the data files. */
    void deleteByVectors(Map<DataFile, Long> positions) throws IOException {
        var writer = new BaseDVFileWriter(
                OutputFileFactory.builderFor(table, 1, 1)
                        .format(FileFormat.PUFFIN)
                        .build(),
                path -> null);
        try (writer) {
            positions.forEach(
                    (file, position) -> writer.delete(file.location(), position, table.spec(), file.partition()));
        }
        var delta = table.newRowDelta();
        writer.result().deleteFiles().forEach(delta::addDeletes);
        delta.commit();
    }

    /** Deletes the rows with this value, in the partition of a file. */
    void deleteEqual(DataFile beside, String column, Object value) throws IOException {
        Schema key = table.schema().select(column);
        var writer = Parquet.writeDeletes(newFile())
                .rowSchema(key)
                .withSpec(table.specs().get(beside.specId()))
                .withPartition(beside.partition())
                .equalityFieldIds(key.columns().get(0).fieldId())
                .createWriterFunc(GenericParquetWriter::create)
                .<Record>buildEqualityWriter();
        try (writer) {
            writer.write(record(key, Collections.singletonList(value)));
        }
        table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
    }

    static Record record(Schema schema, List<?> values) {
        Record record = GenericRecord.create(schema);
        IntStream.range(0, values.size()).forEach(i -> record.set(i, values.get(i)));
        return record;
    }

    private OutputFile newFile() {
        return table.io()
                .newOutputFile(table.locationProvider().newDataLocation("other-" + UUID.randomUUID() + ".parquet"));
    }
}
