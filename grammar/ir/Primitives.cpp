#include "grammar/ir/Primitives.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanefold {

ArrayRef<PrimitiveInfo> primitives() {
  using enum PrimitiveInfo::Trait;
  static constexpr PrimitiveInfo Table[] = {
#define PRIMITIVE(Id, ...) {Primitive::Id, __VA_ARGS__},
#include "lanefold/Primitives.def"
  };
  return Table;
}

const PrimitiveInfo *findPrimitive(StringRef Name) {
  const PrimitiveInfo *Found = find_if(
      primitives(), [&](const PrimitiveInfo &P) { return P.Name == Name; });
  return Found == primitives().end() ? nullptr : Found;
}

} // namespace lanefold
