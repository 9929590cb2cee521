#include "hash.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <string.h>

const char *digest(struct bytes content) {
  struct sha256_ctx state;
  uint8_t bits[SHA256_DIGEST_SIZE];
  sha256_init(&state);
  sha256_update(&state, content.size, (const uint8_t *)content.data);
  sha256_digest(&state, sizeof bits, bits);
  char *digits = allocate(BASE16_ENCODE_LENGTH(sizeof bits) + 1);
  base16_encode_update(digits, sizeof bits, bits);
  return digits;
}

struct bytes seal(struct bytes content, const char *(*hash)(struct bytes)) {
  return concatenate(content, text_bytes(hash(content)));
}

struct bytes unseal(struct bytes sealed, const char *(*hash)(struct bytes)) {
  size_t length = strlen(hash(text_bytes("")));
  if (sealed.size < length)
    return (struct bytes){0};
  struct bytes content = {sealed.data, sealed.size - length};
  bool is_whole = memcmp(content.data + content.size, hash(content), length) == 0;
  return is_whole ? content : (struct bytes){0};
}
