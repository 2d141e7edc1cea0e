#include "platform/interrupt.h"

#include <signal.h>
#include <stddef.h>
#include <sys/time.h>
#include <unistd.h>

enum { GRACE_MICROSECONDS = 500000, SIGNALLED = 128 };

static volatile sig_atomic_t status;
static void (*on_notice)(void);

static void handle(int signal_number) {
    if (status) {
        static const char message[] = "tumble: interrupted\n";
        (void)!write(STDERR_FILENO, message, sizeof message - 1);
        _exit(status);
    }
    status = SIGNALLED + signal_number;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = handle}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = GRACE_MICROSECONDS}, NULL);
    on_notice();
}

void tb_interrupt_install(void (*notice)(void)) {
    on_notice = notice;
    struct sigaction action = {.sa_handler = handle};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

int tb_interrupt_status(void) { return status; }
