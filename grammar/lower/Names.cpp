#include "grammar/lower/Names.h"

#include "grammar/ir/Memory.h"

using namespace llvm;

namespace lanefold {

constexpr StringRef Builtins[] = {"len",      "lanes",      "range", "bits",
                                  "all",      "any",        "find",  "fold",
                                  "identity", "has_feature"};

bool isLiteralName(StringRef Name) {
  return is_contained({"poison", "undef", "true", "false"}, Name);
}

bool isReservedCallee(StringRef Name) { return is_contained(Builtins, Name); }

bool isBuiltinCallee(StringRef Name) {
  return isReservedCallee(Name) || is_contained(factNames(), Name) ||
         findPrimitive(Name) || findMemoryBuiltin(Name);
}

StringRef calleeName(const Syntax &Call) {
  return (Call[0].Kind == Syntax::Subscript ? Call[0][0] : Call[0]).Span;
}

ArrayRef<Syntax> arguments(const Syntax &Call, size_t Count) {
  ArrayRef<Syntax> Given = ArrayRef(Call.Children).drop_front();
  if (Given.size() != Count)
    fail(Call.Span, "'" + Call[0].Span + "' takes " + Twine(Count) +
                        (Count == 1 ? " argument" : " arguments") + ", not " +
                        Twine(Given.size()));
  return Given;
}

void unknownCallee(StringRef Name, const SourceFile &From,
                   const Program &Scope) {
  std::vector<StringRef> Known = Scope.callableNames(From);
  append_range(Known, factNames());
  append_range(Known, Builtins);
  for (const MemoryBuiltin &Builtin : MemoryBuiltins)
    Known.push_back(Builtin.Name);
  for (const PrimitiveInfo &Function : primitives())
    Known.push_back(Function.Name);
  if (is_contained(Known, Name))
    fail(Name, "'" + Name + "' cannot be used here");
  fail(Name, "no operation or function is named '" + Name + "'" +
                 suggestion(Name, Known));
}

void recursiveCall(const Syntax &Call) {
  fail(Call[0].Span, "function '" + Call[0].Span +
                         "' calls itself, and functions cannot be recursive");
}

} // namespace lanefold
