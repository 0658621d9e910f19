#include "cli/Pipeline.h"
#include "grammar/analysis/Lint.h"
#include "verify/pair/PairFile.h"
#include "verify/pair/ReadFunctions.h"

namespace lanefold {

static Status check();
static Command Check("check", "Parse, type and lint rule files", check);
static InputOptions Given(Check);

static Status check() {
  Inputs Loaded(Given);
  for (const std::string &Path : Loaded.PairPaths)
    readPairFile(Path, readFunctions, Loaded.Rules, Loaded.Errors);
  lint(Loaded.Rules, Loaded.Errors);
  return Loaded.report();
}

} // namespace lanefold
