/*
 * Preloaded into the sweep's JVM, this stands between the C library and all who write there: Java, DuckDB and SQLite.
 * Before each call that would change something below SWEEP_ROOT it asks SystemCalls.before, which may fail the call.
 * Such calls take turns, so Java sees the files at rest. Syncs go no further: Java keeps what they would have saved.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <jni.h>
#include <limits.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

static JavaVM *vm;
static jclass listener;
static jmethodID before;
static const char *root;
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static __thread int has_turn;

JNIEXPORT void JNICALL Java_dev_tarn_sweep_SystemCalls_connect(JNIEnv *env, jclass class) {
    (*env)->GetJavaVM(env, &vm);
    listener = (*env)->NewGlobalRef(env, class);
    before = (*env)->GetStaticMethodID(env, class, "before", "(Ljava/lang/String;Ljava/lang/String;)I");
    root = getenv("SWEEP_ROOT");
}

JNIEXPORT jboolean JNICALL Java_dev_tarn_sweep_SystemCalls_takeTurn(JNIEnv *env, jclass class) {
    if (has_turn) return JNI_FALSE;
    pthread_mutex_lock(&turn);
    return has_turn = 1;
}

JNIEXPORT void JNICALL Java_dev_tarn_sweep_SystemCalls_endTurn(JNIEnv *env, jclass class) {
    has_turn = 0;
    pthread_mutex_unlock(&turn);
}

/* Whether the name, or without one the descriptor itself, lies below the root. If so, path has it in full. */
static int is_watched(int descriptor, const char *name, char *path) {
    if (!root || has_turn) return 0;
    size_t length = 0;
    if (!name || name[0] != '/') {
        char link[32];
        snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
        ssize_t found = readlink(link, path, PATH_MAX - 1);
        if (found < 0) return 0;
        length = found;
    }
    snprintf(path + length, PATH_MAX - length, "%s%s", name && length ? "/" : "", name ? name : "");
    return strncmp(path, root, strlen(root)) == 0;
}

/* The error with which the call is to fail, or 0. */
static int ask(const char *call, const char *path) {
    JNIEnv *env;
    int foreign = (*vm)->GetEnv(vm, (void **) &env, JNI_VERSION_10) == JNI_EDETACHED;
    if (foreign) (*vm)->AttachCurrentThreadAsDaemon(vm, (void **) &env, NULL);
    (*env)->PushLocalFrame(env, 2);
    int error = (*env)->CallStaticIntMethod(
        env, listener, before, (*env)->NewStringUTF(env, call), (*env)->NewStringUTF(env, path));
    if ((*env)->ExceptionCheck(env)) {
        (*env)->ExceptionDescribe(env);
        _exit(70);
    }
    (*env)->PopLocalFrame(env, NULL);
    if (foreign) (*vm)->DetachCurrentThread(vm);
    return error;
}

#define BODY(function, call, descriptor, name, arguments, watched_result) \
    static __typeof__(function) *real; \
    if (!real) real = dlsym(RTLD_NEXT, #function); \
    char path[PATH_MAX]; \
    if (!is_watched(descriptor, name, path)) return real arguments; \
    pthread_mutex_lock(&turn); \
    has_turn = 1; \
    int error = ask(call, path); \
    ssize_t result = error ? -1 : watched_result; \
    if (!error) error = errno; \
    has_turn = 0; \
    pthread_mutex_unlock(&turn); \
    errno = error; \
    return result;

#define STEP(type, function, parameters, call, descriptor, name, arguments) \
    type function parameters { BODY(function, call, descriptor, name, arguments, real arguments) }

#define SYNC(function) \
    int function(int file) { BODY(function, "sync", file, NULL, (file), 0) }

#define OPEN(function, parameters, descriptor, arguments) \
    int function parameters { \
        va_list rest; \
        va_start(rest, flags); \
        mode_t mode = va_arg(rest, mode_t); \
        va_end(rest); \
        const char *call = flags & O_TRUNC ? "write" : flags & O_CREAT ? "create" : "open"; \
        BODY(function, call, descriptor, name, arguments, real arguments) \
    }

OPEN(open, (const char *name, int flags, ...), AT_FDCWD, (name, flags, mode))
OPEN(open64, (const char *name, int flags, ...), AT_FDCWD, (name, flags, mode))
OPEN(openat, (int folder, const char *name, int flags, ...), folder, (folder, name, flags, mode))
OPEN(openat64, (int folder, const char *name, int flags, ...), folder, (folder, name, flags, mode))

SYNC(fsync)
SYNC(fdatasync)

STEP(ssize_t, write, (int file, const void *bytes, size_t size), "write", file, NULL, (file, bytes, size))
STEP(ssize_t, writev, (int file, const struct iovec *parts, int count), "write", file, NULL, (file, parts, count))
STEP(ssize_t, pwrite, (int file, const void *bytes, size_t size, off_t at), "write", file, NULL, (file, bytes, size, at))
STEP(ssize_t, pwrite64, (int file, const void *bytes, size_t size, off64_t at), "write", file, NULL, (file, bytes, size, at))
STEP(ssize_t, sendfile64, (int to, int from, off64_t *at, size_t size), "write", to, NULL, (to, from, at, size))
STEP(ssize_t, copy_file_range, (int from, off64_t *at, int to, off64_t *to_at, size_t size, unsigned flags),
     "write", to, NULL, (from, at, to, to_at, size, flags))
STEP(int, ftruncate, (int file, off_t size), "truncate", file, NULL, (file, size))
STEP(int, ftruncate64, (int file, off64_t size), "truncate", file, NULL, (file, size))

STEP(int, mkdir, (const char *name, mode_t mode), "create", AT_FDCWD, name, (name, mode))
STEP(int, link, (const char *from, const char *to), "create", AT_FDCWD, to, (from, to))
STEP(int, rename, (const char *from, const char *to), "rename", AT_FDCWD, to, (from, to))
STEP(int, renameat, (int from_folder, const char *from, int folder, const char *to),
     "rename", folder, to, (from_folder, from, folder, to))
STEP(int, remove, (const char *name), "delete", AT_FDCWD, name, (name))
STEP(int, unlink, (const char *name), "delete", AT_FDCWD, name, (name))
STEP(int, unlinkat, (int folder, const char *name, int flags), "delete", folder, name, (folder, name, flags))
STEP(int, rmdir, (const char *name), "delete", AT_FDCWD, name, (name))
