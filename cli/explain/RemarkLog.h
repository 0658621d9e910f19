// Tells what the pass did to a module, from the remarks that it made.

#ifndef LANEFOLD_CLI_EXPLAIN_REMARKLOG_H
#define LANEFOLD_CLI_EXPLAIN_REMARKLOG_H

#include "gen/Watch.h"
#include "grammar/syntax/Diagnostics.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

#include <map>

namespace llvm {
class Module;
namespace remarks {
struct Remark;
} // namespace remarks
} // namespace llvm

namespace lanefold {

class RemarkLog {
public:
  RemarkLog(const Watch &Watched, const Diagnostics &Sources)
      : Watched(Watched), Sources(Sources) {}

  /// Takes remarks in LLVM's bitstream format.
  llvm::Error read(llvm::StringRef Remarks);
  void print(const llvm::Module &Before, const llvm::Module &After) const;

private:
  /// How far one watched rule got on one instruction.
  struct Attempt {
    const Stop *At = nullptr;
    std::string Why, Details;
    bool Fired = false;
  };
  using RuleAndInstruction = std::pair<std::string, std::string>;
  struct FunctionLog {
    std::string Events;
    llvm::MapVector<RuleAndInstruction, Attempt,
                    std::map<RuleAndInstruction, unsigned>>
        Attempts;
  };

  void add(const llvm::remarks::Remark &Made);
  void printStops(const FunctionLog &Logged) const;

  const Watch &Watched;
  const Diagnostics &Sources;
  llvm::StringMap<FunctionLog> ByFunction;
  /// The rules that fired or were stopped.
  llvm::StringSet<> SeenRules;
};

} // namespace lanefold

#endif
