// Makes a server of a tool that is not ours. It steps in between the start of the C library and
// main.
#include "serve.h"

#include <dlfcn.h>
#include <stdlib.h>

typedef int main_function(int argc, char **argv, char **environment);
typedef int starter(main_function *main, int argc, char **argv, void *init, void *fini,
                    void *loader_fini, void *stack_end);
starter start_main __asm__("__libc_start_main");

static main_function *tools_main;

static void end_at_exit(int status, void *unused) {
  (void)unused;
  end_job(status);
}

// The exit handlers that main adds still run, since one of them flushes LLVM's standard output.
static int serving_main(int argc, char **argv, char **environment) {
  (void)environment;
  serve_if_asked(&argc, &argv);
  on_exit(end_at_exit, NULL);
  return tools_main(argc, argv, (char *[]){NULL});
}

__attribute__((visibility("default"))) int start_main(main_function *main, int argc, char **argv,
                                                      void *init, void *fini, void *loader_fini,
                                                      void *stack_end) {
  starter *real;
  *(void **)&real = dlsym(RTLD_NEXT, "__libc_start_main");
  tools_main = main;
  return real(serving_main, argc, argv, init, fini, loader_fini, stack_end);
}
