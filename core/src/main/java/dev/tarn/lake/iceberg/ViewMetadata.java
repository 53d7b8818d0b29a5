package dev.tarn.lake.iceberg;

import dev.tarn.schema.TableDefinition;
import dev.tarn.storage.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.DVFileWriter;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFileFactory;

/** Writes the metadata of one version of one of Tarn's tables: a table of Iceberg's with a single snapshot. */
public final class ViewMetadata {
    private static final String FILE_NAME = "00000-view.metadata.json";
    private static final Map<String, String> PROPERTIES = Map.of(
            // No engine may expire or purge files that are Tarn's.
            TableProperties.GC_ENABLED, "false",
            // Bounds need not be values of the file, so min and max must not be answered from them.
            TableProperties.DEFAULT_WRITE_METRICS_MODE, "counts");

    private final ViewFolder folder;

    /**
     * @param local an empty directory for the files
     * @param location where readers will find that directory
     */
    public ViewMetadata(Path local, String location) {
        this.folder = new ViewFolder(local, location);
    }

    /**
     * Gives the files that it wrote. The first is the one that names the others.
     *
     * @param identity the same for every version of the table, and for no other table
     */
    public List<Path> write(TableDefinition table, UUID identity, List<ViewFile> all) {
        List<ViewFile> files = all.stream().filter(ViewFile::showsRows).toList();
        Draft draft = new Draft(empty(table, identity, files), folder);
        if (!files.isEmpty()) {
            BaseTable view = new BaseTable(draft, identity.toString(), report -> {});
            RowDelta snapshot = view.newRowDelta();
            files.forEach(file -> snapshot.addRows(file.describe(table.columns())));
            deletionVectors(view, files).forEach(snapshot::addDeletes);
            snapshot.commit();
        }
        TableMetadataParser.write(draft.current(), folder.newOutputFile(folder.locationOf(FILE_NAME)));
        return folder.files(FILE_NAME);
    }

    /** Iceberg's own way to create a table would number the fields anew. Format 2 has more readers than 3. */
    private TableMetadata empty(TableDefinition table, UUID identity, List<ViewFile> files) {
        Schema schema = ViewSchema.of(table.columns());
        boolean needsThree = files.stream().anyMatch(file -> !file.hidden().isEmpty());
        return TableMetadata.buildFromEmpty(needsThree ? 3 : 2)
                .assignUUID(identity.toString())
                .setLocation(folder.location())
                .setCurrentSchema(schema, schema.highestFieldId())
                .setDefaultPartitionSpec(PartitionSpec.unpartitioned())
                .setDefaultSortOrder(SortOrder.unsorted())
                .setProperties(PROPERTIES)
                .setProperties(table.comment().isEmpty() ? Map.of() : Map.of("comment", table.comment()))
                .discardChanges()
                .build();
    }

    private List<DeleteFile> deletionVectors(BaseTable view, List<ViewFile> files) {
        OutputFileFactory puffin = OutputFileFactory.builderFor(view, 0, 0)
                .format(FileFormat.PUFFIN)
                .build();
        DVFileWriter writer = new BaseDVFileWriter(puffin, file -> null);
        try (writer) {
            for (ViewFile file : files) {
                file.hidden()
                        .forEach(position ->
                                writer.delete(file.location(), position, PartitionSpec.unpartitioned(), null));
            }
        } catch (IOException failure) {
            throw Disk.failure("write the deleted rows in " + folder.location(), failure);
        }
        return writer.result().deleteFiles();
    }

    /** Takes the one commit in memory. */
    private static final class Draft implements TableOperations {
        private final ViewFolder folder;
        private TableMetadata current;

        Draft(TableMetadata empty, ViewFolder folder) {
            this.current = empty;
            this.folder = folder;
        }

        @Override
        public TableMetadata current() {
            return current;
        }

        @Override
        public TableMetadata refresh() {
            return current;
        }

        @Override
        public void commit(TableMetadata base, TableMetadata metadata) {
            current = metadata;
        }

        @Override
        public FileIO io() {
            return folder;
        }

        @Override
        public String metadataFileLocation(String fileName) {
            return folder.locationOf(fileName);
        }

        @Override
        public LocationProvider locationProvider() {
            return LocationProviders.locationsFor(
                    folder.location(), Map.of(TableProperties.WRITE_DATA_LOCATION, folder.location()));
        }
    }
}
