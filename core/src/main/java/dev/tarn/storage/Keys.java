package dev.tarn.storage;

import java.util.ArrayList;
import java.util.List;

/** Paths with slashes, as text. */
public final class Keys {
    private Keys() {}

    /** The key for names from SQL, which may hold slashes themselves. It refuses "..", and drops "." and "". */
    public static String of(List<String> names) {
        String typed = String.join("/", names);
        List<String> parts = new ArrayList<>();
        for (String name : typed.split("/", -1)) {
            if (name.equals("..")) {
                throw ConfinedDirectory.traversal(typed);
            }
            if (!name.isEmpty() && !name.equals(".")) {
                parts.add(name);
            }
        }
        return String.join("/", parts);
    }

    public static String join(String folder, String name) {
        return folder.isEmpty() || name.isEmpty() || folder.endsWith("/") ? folder + name : folder + "/" + name;
    }

    /** Empty at the top. */
    public static String parent(String key) {
        return key.substring(0, Math.max(0, key.lastIndexOf('/')));
    }

    /** Whether the key is the folder, or lies below it. */
    public static boolean within(String folder, String key) {
        return folder.isEmpty() || key.equals(folder) || key.startsWith(folder.endsWith("/") ? folder : folder + "/");
    }

    /** What follows the folder in a key that is within it. */
    public static String below(String folder, String key) {
        String rest = key.substring(folder.length());
        return rest.startsWith("/") ? rest.substring(1) : rest;
    }
}
