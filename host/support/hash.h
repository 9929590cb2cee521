// Digests, which name things after their content and show damage.
#ifndef DEMICL_HASH_H
#define DEMICL_HASH_H

#include "text.h"

// SHA-256, in hexadecimal digits.
const char *digest(struct bytes content);

// The content followed by its digest, and the way back, which gives no data if they disagree. The
// digests that `hash` gives must all be of one length.
struct bytes seal(struct bytes content, const char *(*hash)(struct bytes));
struct bytes unseal(struct bytes sealed, const char *(*hash)(struct bytes));

#endif
