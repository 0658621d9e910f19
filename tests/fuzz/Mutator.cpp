// Few changes to bytes leave a rule well typed, and so get past the parser.
// Half of the mutations put one word in the place of another instead.

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"

#include <random>

using namespace llvm;

// libFuzzer knows both by these names.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(uint8_t *Bytes, size_t Size, size_t Room);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Bytes, size_t Size,
                                          size_t Room, unsigned Seed) {
  // NOLINTEND(readability-identifier-naming)
  auto InWord = [](char Letter) { return isAlnum(Letter) || Letter == '_'; };
  StringRef Text = toStringRef(ArrayRef(Bytes, Size));
  SmallVector<StringRef> Words;
  for (StringRef Rest = Text.drop_until(InWord); !Rest.empty();
       Rest = Rest.drop_while(InWord).drop_until(InWord))
    Words.push_back(Rest.take_while(InWord));

  std::minstd_rand Draw(Seed);
  if (Words.empty() || Draw() % 2)
    return LLVMFuzzerMutate(Bytes, Size, Room);
  StringRef Old = Words[Draw() % Words.size()];
  append_values(Words, "0", "1", "64", "undef", "poison", "_");
  std::string Changed = Text.str().replace(Old.data() - Text.data(), Old.size(),
                                           Words[Draw() % Words.size()]);
  Changed.resize(std::min(Changed.size(), Room));
  copy(Changed, Bytes);
  return Changed.size();
}
