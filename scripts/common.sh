# Shared by ./tarn and scripts/build, which set $root first. It runs at every start, so it starts few processes.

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

# Whether the module's current build was made here, by this Java, from these sources.
is_built() {
  local home sources=("$root"/{scripts,pom.xml} "$root"/{core,server,"$1"}/{pom.xml,src/main})
  [[ -f $builds/$1.current ]] && read -r home <"$builds/$1.current" || return 1
  [[ $home == "$builds"/* && -f $home/started ]] || return 1
  [[ ! $java -nt $home/java-time && ! $java -ot $home/java-time ]] || return 1
  [[ -z $(find "${sources[@]}" -newer "$home/started" -print -quit) ]]
}

# Sets $java_options for the build in the given folder.
java_options() {
  java_options=("@$root/scripts/jvm.options" "-Dorg.sqlite.lib.path=$1/lib" -cp "$1/lib/*")
}
