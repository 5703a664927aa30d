/* Loaded before the C library, this spoils the FAULT_AT'th write, sync, link or rename of a file.
 * FAULT is `fail` (that call alone fails), `full` (it is cut short, and every write from then on
 * finds no room) or `kill` (the process dies halfway through it). At exit it prints the count. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static atomic_long calls;

enum fate { WHOLE, HALF, NONE };

static enum fate next(int is_write) {
  long at = atol(getenv("FAULT_AT")), now = ++calls;
  char fault = getenv("FAULT")[1];
  errno = fault == 'u' ? ENOSPC : EIO;
  if (now == at) return is_write && fault != 'a' ? HALF : NONE;
  return now > at && is_write && fault == 'u' ? NONE : WHOLE;
}

static long after(long result) {
  if (getenv("FAULT")[0] == 'k') raise(SIGKILL);
  return result;
}

static int is_file(int fd) {
  struct stat found;
  return fstat(fd, &found) == 0 && S_ISREG(found.st_mode);
}

#define WRITE(call)                                  \
  enum fate fate = is_file(fd) ? next(1) : WHOLE;    \
  if (fate == WHOLE) return call;                    \
  size /= 2;                                         \
  return after(fate == HALF && size > 0 ? call : -1);

#define OTHER(call) return next(0) == WHOLE ? call : after(-1);

ssize_t write(int fd, const void *bytes, size_t size) { WRITE(REAL(write)(fd, bytes, size)) }
ssize_t pwrite(int fd, const void *bytes, size_t size, off_t at) {
  WRITE(REAL(pwrite)(fd, bytes, size, at))
}
ssize_t pwrite64(int fd, const void *bytes, size_t size, off64_t at) {
  WRITE(REAL(pwrite64)(fd, bytes, size, at))
}
int fsync(int fd) { OTHER(REAL(fsync)(fd)) }
int fdatasync(int fd) { OTHER(REAL(fdatasync)(fd)) }
int rename(const char *from, const char *to) { OTHER(REAL(rename)(from, to)) }
int linkat(int a, const char *from, int b, const char *to, int flags) {
  OTHER(REAL(linkat)(a, from, b, to, flags))
}

__attribute__((destructor)) static void count(void) { fprintf(stderr, "calls %ld\n", calls); }
