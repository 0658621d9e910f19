// The printer, the cloner and the fingerprint, on every shipped rule.

#include "grammar/ir/Clone.h"
#include "grammar/ir/Fingerprint.h"
#include "grammar/ir/Printer.h"
#include "grammar/lower/Program.h"
#include "verify/Prove.h"

#include <doctest/doctest.h>

using namespace llvm;
using namespace lanefold;

namespace {

struct Lowered {
  explicit Lowered(StringRef Text) : Rules(read(Text), Errors) {}

  Sources read(StringRef Text) {
    Sources Files({LANEFOLD_SHIPPED_RULES}, Errors);
    Files.addText("test.rules", Text);
    return Files;
  }
  const Rule &last() const { return *Rules.rules().back().Instances[0]; }

  Diagnostics Errors;
  Program Rules;
};

} // namespace

TEST_CASE("a rule is printed with its types and implied guards") {
  Lowered Given("rule r { extract(x @ add[nsw](a, 2), 0) => add[flags(x), not "
                "nuw](extract(a, 0), 2) }");
  CHECK(printRule(Given.last()) == R"(rule r {
  _v0 @ extract(_v1 @ add[nsw](_v2: <_n0 x integer T0>, _v3 @ 2: <_n0 x T0>): <_n0 x T0>, const _v4: integer T1): T0
  if (2 <= bits(T0))
  if (_v4 == 0)
  let _v5 = extract(_v2, 0): T0
  let _v6 = add[flags(_v1), not nuw](_v5, 2: T0): T0
  => _v6
}
)");
}

TEST_CASE("each shipped rule survives printing, lowering and cloning") {
  Lowered Shipped("import \"all.rules\"");
  REQUIRE(Shipped.Rules.rules().size() > 100);
  for (const RuleDeclaration &Declared : Shipped.Rules.rules()) {
    const Rule &Original = *Declared.Instances[0];
    std::string Text = printRule(Original);
    INFO(Text);
    CHECK(printRule(*cloneRule(Original)).size() == Text.size());
    Lowered Again(Text);
    CHECK_MESSAGE(!Again.Errors.errorCount(), Again.Errors.all()[0].Message);
    if (Again.Errors.errorCount())
      continue;
    CHECK(printRule(Again.last()) == Text);
    // A guard or a type that the printer lost would leave most rules wrong.
    if (!hasFold(Original) && Original.Elements.size() < 8)
      CHECK(prove(Again.last(), {}).Kind != Verdict::Wrong);
  }
}

TEST_CASE(
    "a fingerprint tells whether commuting a pattern gives another rule") {
  auto IsSymmetric = [](StringRef Text) {
    Lowered Given(Text);
    const Rule &Original = Given.last();
    return fingerprint(*cloneRule(Original)) ==
           fingerprint(*cloneRule(Original, Original.Pattern));
  };
  CHECK(IsSymmetric(
      "rule r { add(reverse(a), reverse(b)) => reverse(add(a, b)) }"));
  CHECK_FALSE(IsSymmetric(
      "rule r { add(reverse(a), reverse(b)) => reverse(sub(a, b)) }"));
}
