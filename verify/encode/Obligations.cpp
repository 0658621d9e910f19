#include "verify/encode/Obligations.h"

#include "llvm/Support/SaveAndRestore.h"

#include <cmath>

using namespace llvm;

namespace lanefold {
namespace {

constexpr double LongestVector = 0x1p32, LongestLoop = 0x1p40,
                 WidestLane = 0x1p24, LargestIndex = int64_t{1} << IndexBits,
                 SurelyFits = 0x1.fp62;

class Collector {
public:
  explicit Collector(Encoder &Encoded)
      : Encoded(Encoded), Z(Encoded.solver()), Realistic(Z.boolean(true)) {
    const Transform &Checked = Encoded.rule();
    for (unsigned Shape = 0; Shape < Checked.Shapes.size(); ++Shape)
      Realistic = Realistic && Encoded.length(Shape) < number(LongestVector);
    for (unsigned Element = 0; Element < Checked.Elements.size(); ++Element)
      Realistic =
          Realistic && Encoded.elements().width(Element) < number(WidestLane);
  }

  void definition(const Term &Applied) {
    Smt Lane = Z.fresh(Z.integerSort());
    In = Encoded.definitionFrame(Applied, Lane);
    Sizes[0] = LongestVector;
    Smt When =
        Encoded.matched() && within(Lane, Encoded.length(Applied.Ty.Shape));
    for (const Expr *Part : {Applied.Op->Lane, Applied.Op->Traps})
      if (Part)
        check(*Part, When);
    // These are tested on any call, before anything is known to hold.
    for (const Expr *Required : Applied.Op->Requirements)
      check(*Required, Encoded.sized());
  }

  void matcher(const Transform &Checked) {
    In = Encoded.ruleFrame();
    Smt When = Encoded.matched();
    forEachTerm(*Checked.Pattern, [&](const Term &Part) {
      if (Part.Value)
        check(*Part.Value, When);
    });
    for (const Step &Done : Checked.Steps) {
      check(*Done.Value, When);
      When = When && Encoded.holds(Done);
      if (When.isFalse())
        return;
    }
    forEachTerm(*Checked.Result, [&](const Term &Part) {
      if (!Part.InPattern)
        built(Part, When);
    });
  }

  std::vector<Obligation> Found;

private:
  Smt number(double Value) const {
    return Z.integer(static_cast<int64_t>(Value));
  }
  Smt value(const Expr &Node) { return Encoded.evaluate(Node, In).Bits; }

  void require(Smt When, Smt Number, Smt Low, Smt High, StringRef Where,
               const char *Problem) {
    Smt Broken = When && !(Low <= Number && Number < High);
    if (!Broken.isFalse())
      Found.push_back({Broken, Where, Problem, Number, Low, High});
  }

  void built(const Term &Part, Smt When) {
    if (Part.Value)
      check(*Part.Value, When);
    if (Part.Kind == Term::ComputedIndex) {
      Smt Index = value(*Part.Value);
      Found.push_back({When && Index < Z.integer(0),
                       Part.Where,
                       "an index is negative",
                       Index,
                       {},
                       {}});
    }
    if (!Part.Mask)
      return;
    check(*Part.Mask, When);
    Smt Position = Z.fresh(Z.integerSort());
    require(When && within(Position, Encoded.count(*Part.Mask, In)),
            Encoded.element(*Part.Mask, Position, In).Bits, Z.integer(-1),
            Encoded.maskBound(Part),
            Part.Mask->Kind == Expr::Mask ? Part.Where : Part.Mask->Where,
            "a mask entry is out of range");
  }

  /// Returns a bound on the size of the number, or of the list's numbers. Only
  /// arithmetic that may exceed 64 bits by this measure is left to the solver.
  double check(const Expr &Part, Smt When) {
    switch (Part.Kind) {
    case Expr::Literal:
      return std::abs(static_cast<double>(Part.Number));
    case Expr::Variable:
      return Sizes.lookup(Part.Number);
    case Expr::Length:
    case Expr::Mask:
      return 2 * LongestVector;
    case Expr::Width:
      return WidestLane;
    case Expr::Index:
      return In.Applied ? 0 : LargestIndex;
    case Expr::Named:
      if (!NamedSizes.contains(&Part)) {
        double Size = check(Part[0], When);
        NamedSizes[&Part] = Size;
      }
      return NamedSizes[&Part];
    case Expr::And:
    case Expr::Or:
    case Expr::If: {
      check(Part[0], When);
      Smt Test = value(Part[0]);
      double Size =
          check(Part[1], When && (Part.Kind == Expr::Or ? !Test : Test));
      return Part.Kind == Expr::If
                 ? std::max(Size, check(Part[2], When && !Test))
                 : Size;
    }
    case Expr::Map:
    case Expr::All:
    case Expr::Any:
    case Expr::Find:
    case Expr::Fold:
      return loop(Part, When);
    default:
      return strict(Part, When);
    }
  }

  double loop(const Expr &Part, Smt When) {
    double Steps = check(Part[0], When);
    Smt Count = value(Part[0]), Position = Z.fresh(Z.integerSort());
    if (Steps > LongestLoop)
      Found.push_back({When && Realistic && number(LongestLoop) < Count,
                       Part[0].Where,
                       "a loop is too long",
                       Count,
                       {},
                       {}});
    // Its count is also the length of a list, which cannot be negative.
    if (Part.Kind == Expr::Map && Part[0].Kind != Expr::Length)
      Found.push_back({When && Count < Z.integer(0),
                       Part[0].Where,
                       "a list has a negative length",
                       Count,
                       {},
                       {}});
    Sizes[Part.Number] = Steps = std::min(Steps, LongestLoop);
    SaveAndRestore Bound(In.Loops[Part.Number], Position);
    double Size = check(Part[1], When && within(Position, Count));
    return Part.Kind == Expr::Map ? Size : Steps;
  }

  double strict(const Expr &Node, Smt When) {
    SmallVector<double, 2> Parts;
    for (const Expr *Part : Node.Operands)
      Parts.push_back(check(*Part, When));
    Smt Zero = Z.integer(0);
    double Size = 0;
    switch (Node.Kind) {
    case Expr::Add:
    case Expr::Subtract:
      Size = Parts[0] + Parts[1];
      break;
    case Expr::Multiply:
      Size = Parts[0] * Parts[1];
      break;
    case Expr::Divide:
    case Expr::Modulo:
      Found.push_back({When && equal(value(Node[1]), Zero),
                       Node[1].Where,
                       "a divisor is zero",
                       Zero,
                       {},
                       {}});
      return Parts[Node.Kind == Expr::Divide ? 0 : 1];
    case Expr::At:
      require(When, value(Node[1]), Zero, Encoded.count(Node[0], In),
              Node.Where, "a subscript is out of range");
      return Parts[0];
    case Expr::LaneOf:
      require(When, value(Node[0]), Zero,
              Encoded.length(Encoded.shape(Node.Subject->Ty.Shape, In)),
              Node.Where, "a subscript is out of range");
      return 0;
    case Expr::Elements:
      return *max_element(Parts);
    case Expr::Call:
      return Node.Function == Primitive::Unsigned && !In.Applied ? LargestIndex
                                                                 : WidestLane;
    default:
      return WidestLane;
    }
    if (Size <= SurelyFits)
      return Size;
    require(When && Realistic, value(Node), Z.integer(-INT64_MAX),
            Z.integer(INT64_MAX), Node.Where, "a number overflows 64 bits");
    return 0x1p63;
  }

  Encoder &Encoded;
  Solver &Z;
  Smt Realistic;
  Encoder::Frame In;
  DenseMap<int64_t, double> Sizes;
  DenseMap<const Expr *, double> NamedSizes;
};

} // namespace

std::vector<Obligation> obligations(Encoder &Encoded) {
  Collector Collected(Encoded);
  if (cast<Rule>(Encoded.rule()).Kind == Rule::InRange)
    Collected.definition(*Encoded.rule().Pattern);
  else
    Collected.matcher(Encoded.rule());
  return std::move(Collected.Found);
}

} // namespace lanefold
