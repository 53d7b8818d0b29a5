package dev.tarn.lake;

import dev.tarn.storage.Keys;
import dev.tarn.storage.LakeFiles;
import dev.tarn.storage.LocalPlace;
import dev.tarn.types.ErrorCode;
import dev.tarn.types.Spelling;
import dev.tarn.types.TarnException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the files of a catalog, without the hidden ones. */
record Listing(FileCatalog catalog, LakeFiles store) {
    /**
     * @param name what messages call it
     * @param relative its path below what was listed
     */
    record File(LakeFiles.Entry entry, String name, String relative) {}

    Listing(FileCatalog catalog, LakeContext context) {
        this(catalog, catalog.root().open(context.lease()));
    }

    /** The file or the folder with these names, in order of name. It fails if there is neither. */
    List<File> of(List<String> path) {
        List<File> files = below(path, name -> false);
        if (files.isEmpty() && !store.exists(Keys.of(path))) {
            throw missing(catalog, path);
        }
        return files;
    }

    /** It skips the files and folders with unwanted names too. */
    List<File> below(List<String> path, Predicate<String> unwanted) {
        catalog.locate(path);
        String key = Keys.of(path);
        return store.list(key, unwanted.or(Listing::hidden)).stream()
                .map(entry -> new File(entry, catalog.show(entry.key()), Keys.below(key, entry.key())))
                .toList();
    }

    String name(List<String> path) {
        return catalog.show(Keys.of(path));
    }

    static TarnException missing(FileCatalog catalog, List<String> path) {
        String key = Keys.of(path);
        String[] neighbours = !key.isEmpty() && catalog.root().resolve(Keys.parent(key)) instanceof LocalPlace folder
                ? folder.path().toFile().list()
                : null;
        List<String> visible = neighbours == null
                ? List.of()
                : Stream.of(neighbours).filter(other -> !hidden(other)).sorted().toList();
        String advice = "Paths are case-sensitive, and a name with a dot needs quotes, as in files.`sales.csv`.";
        return new TarnException(
                ErrorCode.UNKNOWN_TABLE,
                "The file or folder '" + catalog.show(key) + "' does not exist",
                Spelling.suggest(Keys.below(Keys.parent(key), key), visible, advice));
    }

    /** Hadoop's rule, by which {@code _SUCCESS} is hidden, with Spark's exception for a folder such as {@code _id=1}. */
    static boolean hidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    }
}
