// Tells the user what the rules did: remarks, counts and a debug counter.

#ifndef LANEFOLD_RUNTIME_REPORT_H
#define LANEFOLD_RUNTIME_REPORT_H

#include "lanefold/CostModel.h"
#include "lanefold/Runtime.h"

#include <array>
#include <string>
#include <vector>

namespace lanefold {

struct Decision;

/// As in a `.ll` file. It takes time in proportion to the whole function.
std::string printed(const llvm::Value &V);

class Report {
public:
  explicit Report(const RuleSet &Rules)
      : Rules(Rules), Counts(Rules.Rules.size()) {}

  void start(const llvm::Function &F);
  /// False if `-debug-counter` says to skip this rewrite.
  static bool allowsRewrite();
  void fired(llvm::ArrayRef<unsigned> Fired, const llvm::Instruction &Root);
  void refused(unsigned Rule, const llvm::Instruction &Root,
               const Decision &Why) {
    if (WantsRemarks)
      remarkRefusal(Rule, Root, Why);
  }
  bool wantsAnalysis() const { return WantsAnalysis; }
  /// No rule on Op is tried on Root.
  void skipped(const Node &Root, const OperationInfo &Op,
               llvm::StringRef Why) const;
  void priced(const Node &Root, Price Found) const;
  void outOfFuel(const llvm::Function &F) const;

  std::vector<std::pair<llvm::StringRef, uint64_t>> counts() const;
  void printCounts() const;

private:
  void remarkRefusal(unsigned Rule, const llvm::Instruction &Root,
                     const Decision &Why) const;

  const RuleSet &Rules;
  std::vector<uint64_t> Counts;
  bool WantsRemarks = false, WantsAnalysis = false;
  /// A ring of the last rules to fire in this function.
  std::array<unsigned, 32> Recent{};
  size_t RecentCount = 0;
};

} // namespace lanefold

#endif
