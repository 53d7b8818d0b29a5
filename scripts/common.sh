# Shared by the launcher, scripts/build and scripts/release, which set $root first. It runs at every start, so it starts few processes.

builds=$root/target/launcher

fail() {
  echo "tarn: $*" >&2
  exit 1
}

if [[ -n ${JAVA_HOME-} ]]; then
  java=$JAVA_HOME/bin/java
  [[ -x $java ]] || fail "JAVA_HOME is $JAVA_HOME, which has no bin/java. Point it at a JDK, version 17 or later."
else
  java=$(command -v java) || fail "Java is missing. Install a JDK, version 17 or later (apt install default-jdk, or brew install openjdk)."
fi

# Java decodes arguments and file names by the locale.
if [[ $OSTYPE == darwin* ]]; then export LC_ALL=en_US.UTF-8; else export LC_ALL=C.UTF-8; fi

# Those for which DuckDB's driver has a library, each with the folder of SQLite's library in its own jar.
platforms=(linux_amd64:Linux/x86_64 linux_arm64:Linux/aarch64 macos_arm64:Mac/aarch64 windows_amd64:Windows/x86_64)
case $OSTYPE/$HOSTTYPE in
  linux-gnu*/x86_64) platform=${platforms[0]} ;;
  linux-gnu*/aarch64) platform=${platforms[1]} ;;
  # A shell on Apple silicon may itself run as Intel code, so check_java asks Java.
  darwin*) platform=${platforms[2]} ;;
  msys*/x86_64 | cygwin*/x86_64) platform=${platforms[3]} root=$(cygpath -m "$root") ;;
  *) fail "DuckDB has no library for $OSTYPE on $HOSTTYPE. Use Linux with glibc on x86-64 or ARM64, or macOS on Apple silicon." ;;
esac

is_checkout() {
  [[ -f $root/pom.xml ]]
}

same_time() {
  [[ ! $1 -nt $2 && ! $1 -ot $2 ]]
}

# Also sets $jdk to Java's home.
check_java() {
  local properties version
  properties=$("$java" -XshowSettings:properties -version 2>&1) || fail "$java does not run: $properties"
  version=$(sed -n 's/^ *java.specification.version = \([0-9.]*\).*/\1/p' <<<"$properties")
  jdk=$(sed -n 's/^ *java.home = //p' <<<"$properties")
  ((${version%%.*} >= 17)) || fail "Tarn needs Java 17 or later, and $java is Java $version. Set JAVA_HOME to a newer JDK."
  [[ $OSTYPE != darwin* || $properties == *"os.arch = aarch64"* ]] || fail "On macOS, DuckDB needs a Java for Apple silicon."
}

# Whether the module's current build was made here, by this Java, from these sources.
is_built() {
  local home sources=("$root"/{scripts,pom.xml} "$root"/{core,server,spark,"$1"}/{pom.xml,src/main})
  [[ -f $builds/$1.current ]] && read -r home <"$builds/$1.current" || return 1
  [[ $home == "$builds"/* && -f $home/started ]] || return 1
  same_time "$java" "$home/java-time" || return 1
  [[ -z $(find "${sources[@]}" -newer "$home/started" -print -quit) ]]
}

# Sets $java_options for the build in the given folder.
java_options() {
  java_options=("@$root/scripts/jvm.options" "-Dorg.sqlite.lib.path=$1/lib/${platform%:*}" -cp "$1/lib/*")
}

# Archives the classes that the build in the first folder lists, parsed and verified, into the second.
# Tarn runs without the archive, only slower.
archive_classes() {
  java_options "$1"
  if "$java" "${java_options[@]}" -Xshare:dump "-XX:SharedClassListFile=$1/lib/classes.list" \
    "-XX:SharedArchiveFile=$2/classes.$$" </dev/null; then
    mv -f "$2/classes.$$" "$2/classes.jsa"
  else
    rm -f "$2/classes.$$" "$2/classes.jsa"
  fi
}

# An archive fits one Java and one place, and a release may be read-only, so each user keeps their own. Sets $archive.
cache_classes() {
  local caches=${XDG_CACHE_HOME:-${HOME:+$HOME/.cache}} cache
  cache=$caches/tarn/${root/:/} archive=
  # An archive is code, so only the user's own will do.
  if [[ -O $cache && -f $cache/java-time ]] && same_time "$java" "$cache/java-time" &&
    same_time "$root/lib/classes.list" "$cache/release-time"; then
    archive=$cache/classes.jsa
    return
  fi
  check_java
  [[ -n $caches ]] && (umask 077 && mkdir -p "$cache" 2>/dev/null) && [[ -O $cache && -w $cache ]] || return 0
  [[ ! -t 2 ]] || echo "Preparing Tarn to start quickly. This happens once..." >&2
  archive_classes "$root" "$cache" >"$cache/archive.log" 2>&1
  touch -r "$root/lib/classes.list" "$cache/release-time"
  touch -r "$java" "$cache/java-time"
  archive=$cache/classes.jsa
}

# Both drivers would unpack their native library at every start. Given the files, they load them as they are.
# Takes the folder of jars and any of $platforms.
unpack_natives() (
  local jars jar duckdb each folder
  IFS=: read -ra jars <<<"$(cat "$root/$module/target/launcher/classpath")"
  for jar in "${jars[@]}"; do
    [[ ${jar##*/} == duckdb_jdbc-* && $jar != *-nolib.jar ]] && duckdb=$jar
  done
  cd "$1"
  shift
  for each in "$@"; do
    folder=org/sqlite/native/${each#*:}
    "$jdk/bin/jar" xf "$duckdb" "libduckdb_java.so_${each%:*}"
    "$jdk/bin/jar" xf sqlite-jdbc-*.jar "$folder/"
    [[ -f libduckdb_java.so_${each%:*} && -d $folder ]] || fail "A driver has no library for ${each%:*}."
    mv "$folder" "${each%:*}"
    rm -r org
  done
)
