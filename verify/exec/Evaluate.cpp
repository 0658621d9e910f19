#include "verify/exec/Evaluate.h"

#include "verify/encode/Encoder.h"

using namespace llvm;

namespace lanefold {

Evaluator::Evaluator() = default;
Evaluator::~Evaluator() = default;

std::optional<Evaluated> Evaluator::evaluate(const Rule &Pair) try {
  // A solver is slow to make, and frees no term while it lives.
  constexpr unsigned UsesOfOneSolver = 1000;
  if (Uses++ % UsesOfOneSolver == 0)
    Z = std::make_unique<Solver>(std::chrono::days(1), nullptr);
  Encoder Encoded(*Z, Pair, {Typing::of(Pair)});
  if (Encoded.applies().isFalse())
    return std::nullopt;
  auto Possible = [](Smt Condition) {
    return !Condition.isFalse() && !Condition.simplified().isFalse();
  };
  Evaluated Found{Possible(Encoded.resultTraps().Lane.Bits), {}};
  for (unsigned Position = 0;
       Position < Pair.Shapes[Pair.Result->Ty.Shape].Known; ++Position) {
    Value Lane = Encoded.result(Z->integer(Position), 0).Lane;
    Smt Bits = Lane.Bits.isNumeral() ? Lane.Bits : Lane.Bits.simplified();
    Found.Lanes.push_back(
        {Possible(Lane.Poison), Possible(!Lane.Poison),
         Bits.isNumeral() ? std::optional(Bits.bits()) : std::nullopt});
  }
  return Found;
} catch (const GaveUp &) {
  return std::nullopt;
}

} // namespace lanefold
