// Runs the pass on modules, compiles what it changed, and looks into the worst.

#ifndef LANEFOLD_CLI_IMPACT_SURVEY_H
#define LANEFOLD_CLI_IMPACT_SURVEY_H

#include "cli/Command.h"
#include "cli/impact/Blame.h"
#include "cli/impact/MachineCode.h"
#include "cli/impact/Modules.h"

namespace lanefold {

struct SurveyPlan {
  std::vector<std::string> Modules;
  TargetChoice Target;
  PassInPlugin Pass;
  /// How many regressions to blame on a rewrite.
  unsigned Worst;
  unsigned Jobs;
};

struct ChangedFunction {
  int64_t growth() const { return After.Instructions - Before.Instructions; }

  std::string File, Name, Target;
  /// A name for each time that a rule fired.
  std::vector<std::string> Fired;
  /// From `extractFunction`.
  std::string OldText, NewText;
  /// Otherwise the sizes are both zero.
  bool IsMeasured = true;
  CodeSize Before, After;
  std::optional<Blame> Blamed;
};

struct Problem {
  /// Success for what is no fault of the rules or of the input.
  Status Outcome;
  std::string Message;
};

struct Survey {
  explicit Survey(const SurveyPlan &Plan);

  size_t Modules = 0;
  int64_t Functions = 0;
  /// Those that grew most come first.
  std::vector<ChangedFunction> Changed;
  std::vector<Problem> Problems;

private:
  void rewriteModules(const SurveyPlan &Plan);
  void compileChanged(const SurveyPlan &Plan);
  void blameWorst(const SurveyPlan &Plan);
};

} // namespace lanefold

#endif
