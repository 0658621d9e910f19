#include "grammar/lower/Features.h"

#include "grammar/syntax/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {

constexpr struct {
  const char *Architecture, *Name;
} Features[] = {
#include "Features.inc"
};

void checkFeatures(StringRef Names, StringRef Intrinsic) {
  StringRef Architecture =
      Intrinsic.consume_front("llvm.") ? Intrinsic.split('.').first : "";
  if (none_of(Features,
              [&](auto Row) { return Architecture == Row.Architecture; }))
    Architecture = "";
  SmallVector<StringRef> Known, Given;
  for (auto Row : Features)
    if (Architecture.empty() || Architecture == Row.Architecture)
      Known.push_back(Row.Name);
  Names.split(Given, ',');
  for (StringRef Name : Given)
    if (!is_contained(Known, Name))
      fail(Name, (Architecture.empty() ? "no target has a"
                                       : Architecture.str() + " has no") +
                     " feature named '" + Name + "'" + suggestion(Name, Known));
}

} // namespace lanefold
