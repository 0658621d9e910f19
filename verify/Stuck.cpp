#include "verify/Stuck.h"

#include "grammar/ir/Coverage.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {

void adviseOn(const Transform &Claimed, const ProofProgress &Reached,
              Verdict &Undecided) {
  if (!Reached.Current || cast<Rule>(Claimed).Kind != Rule::Written)
    return;
  std::string &Advice = Undecided.Advice;
  auto Say = [&](const char *Outcome, ArrayRef<Typing> Cases) {
    if (std::string Types = join(describeTypes(Claimed, Cases), "; ");
        !Types.empty())
      Advice += Outcome + Types + "\n";
  };
  if (!Reached.Proved.empty())
    Say("  proved for ", Reached.Proved);
  Say("  not proved for ", *Reached.Current);

  if (!Reached.Proved.empty()) {
    std::vector<Typing> Unproved = Reached.Cases;
    erase_if(Unproved, [&](const Typing &Case) {
      return is_contained(Reached.Proved, Case);
    });
    std::string Guard = guardKeeping(Claimed, Reached.Proved, Unproved);
    Advice += Guard.empty()
                  ? "  to keep what was proved, give the types in the pattern, "
                    "as in 'a: <n x i8>'\n"
                  : "  to keep what was proved, add: if " + Guard + "\n";
  } else {
    Advice += "  try it at one short length and a narrow type, as in "
              "'a: <2 x i8>', or as several smaller rules\n";
  }
  if (StringRef(Undecided.Reason).contains("out of time"))
    Advice += "  a longer --timeout may also do\n";
}

} // namespace lanefold
