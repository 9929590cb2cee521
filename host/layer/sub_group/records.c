#include "records.h"

#include "lowering.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct record *_Atomic records;

static struct record *search(cl_program program) {
  struct record *record = program ? records : NULL;
  while (record && record->program != program && record->build.executable != program)
    record = record->next;
  return record;
}

struct record *find_record(cl_program program) {
  pthread_mutex_lock(&lock);
  struct record *record = search(program);
  pthread_mutex_unlock(&lock);
  return record;
}

struct record *find_record_of_kernel(cl_kernel kernel) {
  cl_program program = NULL;
  if (!records)
    return NULL;
  next->clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, NULL);
  return find_record(program);
}

struct record *find_or_add_record(cl_program program) {
  cl_uint references = 1;
  next->clGetProgramInfo(program, CL_PROGRAM_REFERENCE_COUNT, sizeof references, &references, NULL);
  pthread_mutex_lock(&lock);
  struct record *found = search(program), *record = found ? found : calloc(1, sizeof *record);
  if (record && !found) {
    record->program = program;
    record->references = references;
    record->next = records;
    records = record;
  }
  pthread_mutex_unlock(&lock);
  return record;
}

void free_build(struct build build) {
  if (build.executable)
    next->clReleaseProgram(build.executable);
  free(build.options);
  free(build.log);
}

void set_build(struct record *record, struct build build) {
  pthread_mutex_lock(&lock);
  struct build old = record->build;
  record->build = build;
  pthread_mutex_unlock(&lock);
  free_build(old);
}

void release_record(struct record *record) {
  if (--record->references)
    return;
  pthread_mutex_lock(&lock);
  if (records == record)
    records = record->next;
  for (struct record *each = records; each; each = each->next)
    if (each->next == record)
      each->next = record->next;
  pthread_mutex_unlock(&lock);

  set_build(record, (struct build){0});
  free_binaries(&record->given);
  for (struct specialisation *each; (each = record->specialisations);) {
    record->specialisations = each->next;
    free(each->value.data);
    free(each);
  }
  free(record->marks);
  free(record);
}

void read_marks(struct record *record, struct bytes binary) {
  free(record->marks);
  record->marks = NULL;
  size_t size;
  FILE *marks = binary.data ? open_memstream(&record->marks, &size) : NULL;
  if (!marks)
    return;
  const char *end = binary.data + binary.size;
  for (const char *mark = binary.data, *last;
       (mark =
            memmem(mark, (size_t)(end - mark), REQUIRED_SIZE_MARK, strlen(REQUIRED_SIZE_MARK))) &&
       (last = memchr(mark, ';', (size_t)(end - mark)));
       mark = last)
    fprintf(marks, "%.*s;", (int)(last - mark), mark);
  fclose(marks);
}

size_t required_lanes(cl_kernel kernel) {
  const struct record *record = find_record_of_kernel(kernel);
  size_t size = 0, lanes = 0;
  if (!record || !record->marks ||
      next->clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size) != CL_SUCCESS)
    return 0;
  char *name = calloc(1, size + 1), *wanted;
  if (name && !next->clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, name, NULL) &&
      asprintf(&wanted, REQUIRED_SIZE_MARK "%s=", name) >= 0) {
    const char *mark = strstr(record->marks, wanted);
    lanes = mark ? strtoul(mark + strlen(wanted), NULL, 10) : 0;
    free(wanted);
  }
  free(name);
  return lanes;
}
