// A checked process fails by itself only at a normal exit, and its parent may ignore even that, as
// a pool of workers does. So each adds a byte to a file for each fault, and the command looks
// there.
#ifndef DEMICL_CLI_SUPERVISE_H
#define DEMICL_CLI_SUPERVISE_H

// Returns in a child. This process passes signals on, and ends as that one does, or with a failure
// if any descendant has found a fault.
void supervise_checks(void);

#endif
