// QProcess starts a program with `clone`, which aborts ThreadSanitizer. This stands in for it there, with `fork`.
#ifdef __has_feature
#if __has_feature(thread_sanitizer)

#include <cstdarg>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

extern "C" int clone(int (*start)(void*), void* /*stack*/, int flags, void* argument, ...) noexcept {
    const pid_t child = fork();
    if (child == 0)
        _exit(start(argument));
    std::va_list rest;
    va_start(rest, argument);
    if (child > 0 && (flags & CLONE_PIDFD) != 0)
        *va_arg(rest, int*) = static_cast<int>(syscall(SYS_pidfd_open, child, 0));
    va_end(rest);
    return child;
}

#endif
#endif
