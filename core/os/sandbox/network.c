#include "os/sandbox/network.h"

#include "base/text.h"
#include "os/descriptors.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/nsfs.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The helper wakes when a queue is down to a quarter, and fills it to about 16 sockets. Sockets in
 * the queues of all a user's programs count against one limit on descriptors. */
enum { QUEUE_BYTES = 6144 };

static const int families[NETWORK_FAMILIES] = {AF_INET, AF_INET6};

/* A message is an errno value. With 0 comes a socket, but for the helper's first message. */
typedef struct {
    int cause;
    struct iovec part;
    struct msghdr header;
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
} Parcel;

static void parcel_prepare(Parcel *parcel)
{
    *parcel = (Parcel){.part = {&parcel->cause, sizeof parcel->cause},
                       .header = {.msg_iov = &parcel->part,
                                  .msg_iovlen = 1,
                                  .msg_control = parcel->control,
                                  .msg_controllen = sizeof parcel->control}};
}

static int new_socket(int family)
{
    return socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

/* False if there is no point in sending another now. */
static bool send_socket(int queue, int family)
{
    const int made = new_socket(family);
    bool sent = false;
    if (made >= 0) {
        Parcel parcel;
        parcel_prepare(&parcel);
        struct cmsghdr *rights = CMSG_FIRSTHDR(&parcel.header);
        *rights = (struct cmsghdr){
            .cmsg_len = CMSG_LEN(sizeof made), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        memcpy(CMSG_DATA(rights), &made, sizeof made);
        sent = sendmsg(queue, &parcel.header, MSG_DONTWAIT | MSG_NOSIGNAL) > 0;
    }
    const int cause = errno;
    if (!sent && cause != EAGAIN) {
        send(queue, &cause, sizeof cause, MSG_DONTWAIT | MSG_NOSIGNAL);
    }
    if (made >= 0) {
        close(made);
    }
    return sent;
}

/* We made the user namespace that owns the network, which gives us the right to enter both. */
static int enter(pid_t member)
{
    const int net = open(short_text("/proc/%d/ns/net", member).text, O_RDONLY | O_CLOEXEC);
    const int owner = net < 0 ? -1 : ioctl(net, NS_GET_USERNS);
    return owner >= 0 && setns(owner, CLONE_NEWUSER) == 0 && setns(net, CLONE_NEWNET) == 0 ? 0
                                                                                           : errno;
}

/* The life of the helper, a fork of ours. It ends when we close the queues, or die. */
static _Noreturn void serve(pid_t member, const int queues[NETWORK_FAMILIES])
{
    struct pollfd watches[NETWORK_FAMILIES];
    int copies[NETWORK_FAMILIES];
    for (int i = 0; i < NETWORK_FAMILIES; i++) {
        copies[i] = fcntl(queues[i], F_DUPFD_CLOEXEC, NETWORK_FAMILIES);
    }
    for (int i = 0; i < NETWORK_FAMILIES; i++) {
        watches[i] = (struct pollfd){.fd = dup2(copies[i], i), .events = POLLOUT};
        setsockopt(i, SOL_SOCKET, SO_SNDBUF, &(int){QUEUE_BYTES}, sizeof(int));
    }
    closefrom(NETWORK_FAMILIES);
    descriptors_raise_limit();
    const int cause = enter(member);
    send(watches[0].fd, &cause, sizeof cause, MSG_NOSIGNAL);
    while (cause == 0 && poll(watches, NETWORK_FAMILIES, -1) > 0 &&
           !(watches[0].revents & POLLHUP)) {
        for (int i = 0; i < NETWORK_FAMILIES; i++) {
            while (watches[i].revents != 0 && send_socket(i, families[i])) {
            }
        }
    }
    /* Even _exit would have valgrind look for leaks in this copy of a program in mid-run. */
    kill(getpid(), SIGKILL);
    _exit(0);
}

/* Returns 0 or an errno value. */
static int start_helper(Network *network, pid_t member, const int theirs[NETWORK_FAMILIES])
{
    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    network->helper = fork();
    if (network->helper == 0) {
        serve(member, theirs);
    }
    const int cause = network->helper < 0 ? errno : 0;
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return cause;
}

bool network_join(Network *network, pid_t member, Error *error)
{
    int theirs[NETWORK_FAMILIES];
    int cause = 0;
    for (int i = 0; i < NETWORK_FAMILIES; i++) {
        int ends[2] = {-1, -1};
        if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
            cause = errno;
        }
        network->queues[i] = ends[0];
        theirs[i] = ends[1];
    }
    network->helper = -1;
    cause = cause != 0 ? cause : start_helper(network, member, theirs);
    for (int i = 0; i < NETWORK_FAMILIES; i++) {
        close(theirs[i]);
    }
    if (cause == 0 && TEMP_FAILURE_RETRY(recv(network->queues[0], &cause, sizeof cause, 0)) <= 0) {
        cause = ECHILD;
    }
    if (cause != 0) {
        network_leave(network);
        errno = cause;
        return error_from_errno(error, "cannot enter the network of the sandbox");
    }
    return true;
}

int network_socket(const Network *network, int family)
{
    if (!network || network->helper == 0) {
        return new_socket(family);
    }
    Parcel parcel;
    parcel_prepare(&parcel);
    const int queue = network->queues[family == AF_INET6];
    if (TEMP_FAILURE_RETRY(recvmsg(queue, &parcel.header, MSG_CMSG_CLOEXEC)) <= 0) {
        errno = ENETDOWN;
        return -1;
    }
    const struct cmsghdr *rights = CMSG_FIRSTHDR(&parcel.header);
    if (!rights) {
        /* The kernel drops a socket for which we have no descriptor left. */
        errno = parcel.cause != 0 ? parcel.cause : EMFILE;
        return -1;
    }
    int received = -1;
    memcpy(&received, CMSG_DATA(rights), sizeof received);
    return received;
}

void network_leave(Network *network)
{
    if (network->helper > 0) {
        kill(network->helper, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(network->helper, NULL, 0));
    }
    for (int i = 0; i < NETWORK_FAMILIES && network->helper != 0; i++) {
        close(network->queues[i]);
    }
    *network = (Network){0};
}
