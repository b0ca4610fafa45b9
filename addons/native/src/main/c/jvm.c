/* Starts the JVM, or joins the one in this process. */
#define _GNU_SOURCE
#include "jvm.h"

#include <dirent.h>
#include <dlfcn.h>
#include <jni.h>
#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __APPLE__
#include <xlocale.h>
#define LIBJVM "lib/server/libjvm.dylib"
#else
#define LIBJVM "lib/server/libjvm.so"
#endif

/* Room for the JVM's start-up, which some C libraries' default for a thread lacks. */
#define BOOT_STACK_BYTES (8u << 20)

typedef jint (*create_fn)(JavaVM **, void **, void *);
typedef jint (*list_fn)(JavaVM **, jsize, jsize *);

static const char *const default_options[] = {
    "-Xrs", /* Or the JVM takes over SIGINT. */
    "--enable-native-access=ALL-UNNAMED",
    "--add-modules=jdk.incubator.vector",
};
#define DEFAULT_OPTION_COUNT (sizeof default_options / sizeof *default_options)

typedef struct boot {
  const gatun_options *options;
  char *message;
  size_t capacity;
  gatun_resolver resolver;
} boot;

#define FAIL(boot, ...) (snprintf((boot)->message, (boot)->capacity, "E907: " __VA_ARGS__), NULL)

/* Finds the folder that holds lib/, jars/ and runtime/, wherever it has been moved. */
static bool find_home(char home[PATH_MAX]) {
  Dl_info self;
  if (!dladdr(default_options, &self) || !realpath(self.dli_fname, home)) return false;
  for (int level = 0; level < 2; level++) {
    char *slash = strrchr(home, '/');
    if (!slash) return false;
    *slash = '\0';
  }
  return true;
}

static int is_jar(const struct dirent *entry) {
  size_t length = strlen(entry->d_name);
  return length > 4 && strcmp(entry->d_name + length - 4, ".jar") == 0;
}

/* Only the java launcher expands wildcards, so each jar is listed. The caller frees the text. */
static char *class_path_option(const char *home, const char *extra) {
  char folder[PATH_MAX + 8], *text = NULL;
  size_t length;
  FILE *stream = open_memstream(&text, &length);
  if (!stream) return NULL;
  fputs("-Djava.class.path=", stream);
  snprintf(folder, sizeof folder, "%s/jars", home);
  struct dirent **jars = NULL;
  int count = scandir(folder, &jars, is_jar, alphasort);
  for (int i = 0; i < count; i++) {
    fprintf(stream, "%s%s/%s", i ? ":" : "", folder, jars[i]->d_name);
    free(jars[i]);
  }
  free(jars);
  if (extra && *extra) fprintf(stream, "%s%s", count > 0 ? ":" : "", extra);
  fclose(stream);
  return text;
}

static void *open_libjvm(boot *boot, const char *home) {
  char path[PATH_MAX + 64];
  const char *chosen = boot->options->java_home;
  if (!chosen) {
    snprintf(path, sizeof path, "%s/runtime/" LIBJVM, home);
    if (access(path, F_OK) != 0) chosen = getenv("JAVA_HOME");
  }
  if (chosen) snprintf(path, sizeof path, "%s/" LIBJVM, chosen);
  void *library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
  if (!library) {
    return FAIL(boot, "Cannot load a JVM: %s. Keep the library in its dist folder, or set java_home to a Java 25.",
                dlerror());
  }
  return library;
}

/*
 * The JVM sets the process's locale from the environment, which would change what the host prints
 * and parses. It also takes its charset for paths from this thread, where gatun.h promises UTF-8.
 */
static jint create_in_utf8(create_fn create, JavaVM **jvm, JavaVMInitArgs *arguments) {
  char *hosts = strdup(setlocale(LC_ALL, NULL));
  locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
  if (utf8) uselocale(utf8);
  void *env;
  jint status = create(jvm, &env, arguments);
  if (utf8) {
    uselocale(LC_GLOBAL_LOCALE);
    freelocale(utf8);
  }
  if (hosts) setlocale(LC_ALL, hosts);
  free(hosts);
  return status;
}

static JavaVM *create_jvm(boot *boot) {
  /* A second try would keep the options of the first, or mix the libraries of two JVMs and crash. */
  static bool was_tried;
  if (was_tried) {
    return FAIL(boot, "The JVM failed to start earlier, and a process has one try. Mend the first call's options, and run the program again.");
  }
  char home[PATH_MAX];
  if (!find_home(home)) return FAIL(boot, "Cannot find the folder of libgatun. Load it from a file.");
  void *library = open_libjvm(boot, home);
  if (!library) return NULL;
  was_tried = true;
  create_fn create = (create_fn)dlsym(library, "JNI_CreateJavaVM");
  if (!create) return FAIL(boot, "The library at java_home is no JVM. Point it at a Java 25.");

  const char *const *extra = boot->options->jvm_options;
  size_t extra_count = 0, count = 0;
  while (extra && extra[extra_count]) extra_count++;
  JavaVMOption *options = calloc(1 + DEFAULT_OPTION_COUNT + extra_count, sizeof *options);
  char *class_path = class_path_option(home, boot->options->class_path);
  JavaVM *jvm = NULL;
  jint status = JNI_ENOMEM;
  if (options && class_path) {
    options[count++].optionString = class_path;
    for (size_t i = 0; i < DEFAULT_OPTION_COUNT; i++) {
      options[count++].optionString = (char *)default_options[i];
    }
    for (size_t i = 0; i < extra_count; i++) options[count++].optionString = (char *)extra[i];
    JavaVMInitArgs arguments = {JNI_VERSION_21, (jint)count, options, JNI_FALSE};
    status = create_in_utf8(create, &jvm, &arguments);
  }
  free(class_path);
  free(options);
  if (status != JNI_OK) {
    return FAIL(boot, "The JVM did not start (JNI status %d). Check jvm_options, and that it is Java 25 or later.",
                (int)status);
  }
  return jvm;
}

static JavaVM *running_jvm(void) {
  list_fn list = (list_fn)dlsym(RTLD_DEFAULT, "JNI_GetCreatedJavaVMs");
  JavaVM *jvm;
  jsize count = 0;
  return list && list(&jvm, 1, &count) == JNI_OK && count > 0 ? jvm : NULL;
}

static void *call_java(boot *boot, JNIEnv *env) {
  jclass entry = (*env)->FindClass(env, "dev/gatun/embed/internal/abi/Exports");
  jmethodID connect = entry ? (*env)->GetStaticMethodID(env, entry, "connect", "()J") : NULL;
  jlong resolver = connect ? (*env)->CallStaticLongMethod(env, entry, connect) : 0;
  if ((*env)->ExceptionCheck(env)) {
    (*env)->ExceptionDescribe(env);
    return FAIL(boot, "The JVM cannot run ecs-native; the cause is on standard error. Put Gatun's jars on its class path, and use Java 25 or later.");
  }
  return (void *)(intptr_t)resolver;
}

static void *boot_thread(void *argument) {
  boot *boot = argument;
  JavaVM *jvm = running_jvm();
  if (!jvm && !(jvm = create_jvm(boot))) return NULL;
  JNIEnv *env;
  if ((*jvm)->AttachCurrentThreadAsDaemon(jvm, (void **)&env, NULL) != JNI_OK) {
    return FAIL(boot, "The JVM in this process takes no more threads. Call Gatun before it shuts down.");
  }
  boot->resolver = (gatun_resolver)call_java(boot, env);
  (*jvm)->DetachCurrentThread(jvm);
  return NULL;
}

/* The JVM must not start on the process's first thread, whose stack it cannot guard. */
gatun_resolver gatun_connect(const gatun_options *options, char *message, size_t capacity) {
  boot boot = {options, message, capacity, NULL};
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, BOOT_STACK_BYTES);
  int status = pthread_create(&thread, &attributes, boot_thread, &boot);
  pthread_attr_destroy(&attributes);
  if (status != 0) {
    snprintf(message, capacity, "E907: Cannot start a thread for the JVM: %s.", strerror(status));
    return NULL;
  }
  pthread_join(thread, NULL);
  return boot.resolver;
}
