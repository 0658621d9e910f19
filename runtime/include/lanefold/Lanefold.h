// Runs generated rules from your own compiler.

#ifndef LANEFOLD_LANEFOLD_H
#define LANEFOLD_LANEFOLD_H

#include "lanefold/CostModel.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <string>
#include <vector>

namespace llvm {
class Instruction;
class PassBuilder;
class TargetTransformInfo;
class Value;
} // namespace llvm

namespace lanefold {

/// What `lanefold gen` writes. It never changes, so threads may share it.
struct RuleSet;
class Driver;

struct Options {
  /// Names of rules. If Only has any, no other rule runs.
  std::vector<std::string> Disable, Only;
  /// Prints how often each rule fired, when the combiner is destroyed.
  bool PrintCounts = false;
  /// For testing a rule: makes the first rewrite that matches in each function,
  /// whatever it costs, and no other.
  bool Once = false;
  /// Where `registerPass` puts the pass in the default pipelines, such as
  /// "peephole" or "none". Without any, at "vectorizer-end".
  std::vector<std::string> At = {};
  /// If it is set, it gives the price of all that a rewrite creates or erases.
  CostModel Costs = nullptr;
  /// Makes every rewrite that pays, also in a long function that gains little.
  bool Eager = false;

  /// Reads `disable=a;only=b;at=peephole;counts;eager`, and checks the names.
  static llvm::Expected<Options> parse(llvm::StringRef Text,
                                       const RuleSet &Rules);
  /// Fails on a rule that is not in Rules, or an unknown place. To give such
  /// options to a combiner is a fatal error.
  llvm::Error check(const RuleSet &Rules) const;
};

/// Keeps costs and counts from call to call. Use one for each thread.
class Combiner {
public:
  explicit Combiner(const RuleSet &Rules, const Options &Chosen = {});
  Combiner(Combiner &&) noexcept;
  Combiner &operator=(Combiner &&) noexcept;
  ~Combiner();

  /// Rewrites F to a fixed point, and returns whether it changed. Costs is
  /// called only if a cost is needed that is not known yet.
  bool run(llvm::Function &F,
           llvm::function_ref<const llvm::TargetTransformInfo &()> Costs);

  /// Tries the rules on one instruction in a reachable block. Returns null, or
  /// the value with which you must now replace every use of I. What that needs
  /// has been inserted and passed to Inserted; nothing else is changed.
  llvm::Value *
  combine(llvm::Instruction &I, const llvm::TargetTransformInfo &Costs,
          llvm::function_ref<void(llvm::Instruction &)> Inserted = nullptr);

  /// The rules that have fired, and how often.
  std::vector<std::pair<llvm::StringRef, uint64_t>> counts() const;

private:
  std::unique_ptr<Driver> Running;
};

class CombinerPass : public llvm::PassInfoMixin<CombinerPass> {
public:
  explicit CombinerPass(const RuleSet &Rules, Options Chosen = {});

  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &Analyses);
  void printPipeline(llvm::raw_ostream &Out,
                     llvm::function_ref<llvm::StringRef(llvm::StringRef)>);

private:
  const RuleSet *Rules;
  Options Chosen;
  Combiner Combining;
};

/// Registers the pass under the name of Rules, and in the default pipelines.
/// Parameters after its name in a pipeline add to Chosen.
void registerPass(llvm::PassBuilder &Builder, const RuleSet &Rules,
                  const Options &Chosen = {});

} // namespace lanefold

#endif
