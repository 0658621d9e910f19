// A proof for every width restates lanes as integers, and assumes laws of some
// functions on them. Here those functions get their real meanings. Every law
// must then be true, and the formula must say what APInt says.

#include "verify/exec/Primitives.h"
#include "verify/exec/Random.h"
#include "verify/smt/Arithmetic.h"
#include "verify/smt/Symbolic.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <doctest/doctest.h>

#include <array>
#include <functional>

using namespace llvm;
using namespace lanefold;

namespace {

constexpr unsigned NumberBits = 1024;
APInt number(int64_t Value) {
  return {NumberBits, static_cast<uint64_t>(Value), true};
}

/// A number that does not fit NumberBits.
struct TooLarge {};

APInt times(const APInt &A, const APInt &B) {
  if (A.getSignificantBits() + B.getSignificantBits() > NumberBits - 16)
    throw TooLarge();
  return A * B;
}

APInt quotient(const APInt &A, const APInt &B) {
  return B.isZero() ? B : APIntOps::RoundingSDiv(A, B, APInt::Rounding::DOWN);
}

using Numbers = ArrayRef<APInt>;
using Meaning = std::function<APInt(Numbers)>;

APInt laneOf(Numbers Given) {
  return Given.front().trunc(Given.back().getZExtValue());
}

APInt repeated(const APInt &Lane, unsigned Width) {
  return APInt::getSplat(std::max(Width, Lane.getBitWidth()), Lane)
      .trunc(Width);
}

/// The functions that Products.cpp and Numbers.cpp leave uninterpreted.
StringMap<Meaning> realMeanings() {
  return {{"times", [](Numbers N) { return times(N[0], N[1]); }},
          {"quotient", [](Numbers N) { return quotient(N[0], N[1]); }},
          {"power",
           [](Numbers N) {
             if (N[0].sgt(NumberBits / 2))
               throw TooLarge();
             return number(1) << (N[0].isNegative() ? 0 : N[0].getZExtValue());
           }},
          {"residue", [](Numbers N) { return laneOf(N).zext(NumberBits); }},
          {"and", [](Numbers N) { return N[0] & N[1]; }},
          {"ones", [](Numbers N) { return number(N[0].popcount()); }},
          {"trailing zeros",
           [](Numbers N) { return number(laneOf(N).countr_zero()); }},
          {"reversed",
           [](Numbers N) { return laneOf(N).reverseBits().zext(NumberBits); }},
          {"repeated",
           [](Numbers N) {
             return repeated(N[0].trunc(N[1].getZExtValue()),
                             N[2].getZExtValue())
                 .zext(NumberBits);
           }},
          {"break in period",
           [](Numbers N) {
             return number((N[0] ^ N[0].lshr(N[1])).countr_zero() % NumberBits);
           }},
          {"bit",
           [](Numbers N) {
             return number(N[1].ult(N[2]) && N[0][N[1].getZExtValue()]);
           }},
          {"differing bit", [](Numbers N) {
             return number((N[0] ^ N[1]).countr_zero() % NumberBits);
           }}};
}

APInt builtin(Z3_decl_kind Kind, Numbers N) {
  auto IsTrue = [](const APInt &Value) { return !Value.isZero(); };
  auto Fold = [&](auto Combine) {
    APInt Whole = N[0];
    for (const APInt &Next : drop_begin(N))
      Whole = Combine(Whole, Next);
    return Whole;
  };
  // clang-format off
  switch (Kind) {
  case Z3_OP_TRUE: return number(1);
  case Z3_OP_FALSE: return number(0);
  case Z3_OP_NOT: return number(N[0].isZero());
  case Z3_OP_AND: return number(all_of(N, IsTrue));
  case Z3_OP_OR: return number(any_of(N, IsTrue));
  case Z3_OP_EQ: return number(N[0] == N[1]);
  case Z3_OP_ITE: return N[0].isZero() ? N[2] : N[1];
  case Z3_OP_LT: return number(N[0].slt(N[1]));
  case Z3_OP_LE: return number(N[0].sle(N[1]));
  case Z3_OP_GE: return number(N[0].sge(N[1]));
  case Z3_OP_ADD: return Fold(std::plus<APInt>());
  case Z3_OP_SUB: return Fold(std::minus<APInt>());
  case Z3_OP_MUL: return Fold(times);
  case Z3_OP_IDIV: return quotient(N[0], N[1]);
  case Z3_OP_MOD: return N[0] - quotient(N[0], N[1]) * N[1];
  default: FAIL("an operator has no meaning here: ", Kind); return number(0);
  }
  // clang-format on
}

/// Formulas on integers, in an order in which they can be computed.
class Program {
public:
  size_t add(Smt Term) {
    if (auto Known = Places.find(Term.id()); Known != Places.end())
      return Known->second;
    Step New{Term.kind()};
    for (Smt Part : Term.arguments())
      New.Operands.push_back(add(Part));
    if (Term.isNumeral())
      New.Numeral = APInt(NumberBits, Term.digits(), 10);
    else if (New.Kind == Z3_OP_UNINTERPRETED)
      New.Name = Term.name();
    Steps.push_back(std::move(New));
    return Places[Term.id()] = Steps.size() - 1;
  }

  std::vector<APInt> run(const StringMap<Meaning> &Functions) const {
    std::vector<APInt> Values;
    for (const Step &Next : Steps) {
      auto Given = map_to_vector(Next.Operands,
                                 [&](size_t Place) { return Values[Place]; });
      Values.push_back(Next.Numeral        ? *Next.Numeral
                       : Next.Name.empty() ? builtin(Next.Kind, Given)
                                           : Functions.at(Next.Name)(Given));
    }
    return Values;
  }

private:
  struct Step {
    Z3_decl_kind Kind;
    SmallVector<size_t, 3> Operands;
    std::optional<APInt> Numeral;
    std::string Name;
  };
  std::vector<Step> Steps;
  DenseMap<unsigned, size_t> Places;
};

/// Lanes of four types: two of any width, i1 and i8. Each is a term, and a way
/// to compute it.
class Lanes {
public:
  static constexpr unsigned Types = 4, Inputs = 4;
  struct Lane {
    Smt Term;
    unsigned Type;
    std::function<APInt()> Value;
  };

  Lanes() {
    for (unsigned Type : {0, 1})
      define(width(Type), [=, this](Numbers) { return number(Widths[Type]); });
    define(Little, [this](Numbers) { return number(IsLittle); });
  }

  Lane input(unsigned Type, unsigned Which) {
    return {read(Type, Z.integer(Which)), Type,
            [=, this] { return Values[Type][Which]; }};
  }

  Lane literal(unsigned Type, int Value) {
    auto Wrapped = [=, this] { return number(Value).trunc(Widths[Type]); };
    return {Type < 2 ? symbolic::literal(Z, Z.integer(Value), sort(Type))
                     : Z.bits(Wrapped()),
            Type, Wrapped};
  }

  /// A condition comes back as an i1, and a number wrapped to type To.
  Lane call(Primitive Function, std::vector<Lane> Given, unsigned To = 0) {
    StringRef Signature = info(Function).Signature;
    unsigned From = Given[0].Type;
    char Yields = Signature.back();
    To = Yields == 'b' ? 2 : Yields == 'i' ? From : To;
    Given.resize(Signature.count('i') + Signature.count('t') - (Yields == 'i'));
    auto Terms =
        map_to_vector(Given, [](const Lane &Part) { return Part.Term; });
    constexpr unsigned Count = 2;
    Terms.resize(info(Function).operands().size(), Z.integer(Count));
    Smt Term = symbolic::call(Z, Function, Terms,
                              Yields == 'b'   ? Z.booleanSort()
                              : Yields == 'n' ? Z.integerSort()
                                              : sort(To));
    auto Compute = [=, this](SmallVector<APInt> Operands) {
      Operands.resize(Terms.size(), APInt(32, Count));
      return computePrimitive(Function, Operands, Scalar::integer(Widths[From]),
                              Scalar::integer(Widths[To]))
          .zextOrTrunc(Widths[To]);
    };
    // For a primitive that has no laws as a number.
    define(Term, [=, this](Numbers N) {
      return Compute(map_to_vector(N,
                                   [&](const APInt &Operand) {
                                     return Operand.trunc(Widths[From]);
                                   }))
          .zext(NumberBits);
    });
    if (Yields == 'b')
      Term = ite(Term, literal(To, 1).Term, literal(To, 0).Term);
    if (Yields == 'n')
      Term = symbolic::literal(Z, Term, sort(To));
    return {Term, To, [=] {
              return Compute(map_to_vector(
                  Given, [](const Lane &Part) { return Part.Value(); }));
            }};
  }

  Lane either(const Lane &Test, const Lane &Then, const Lane &Else) {
    return {
        ite(equal(Test.Term, literal(Test.Type, 0).Term), Else.Term, Then.Term),
        Then.Type,
        [=] { return (Test.Value().isZero() ? Else : Then).Value(); }};
  }

  Lane slice(const Lane &Whole, unsigned First, unsigned To) {
    auto Cut = [=, this](const APInt &Bits, uint64_t From) {
      return Bits.zext(NumberBits).lshr(From).trunc(Widths[To]);
    };
    Smt Term = symbolic::slice(Z, Whole.Term, Z.integer(First), sort(To));
    define(Term, [=](Numbers N) {
      return Cut(N[0], N[1].getZExtValue()).zext(NumberBits);
    });
    return {Term, To, [=] { return Cut(Whole.Value(), First); }};
  }

  Lane repeat(const Lane &Part, unsigned To) {
    return {symbolic::repeat(Z, Part.Term, sort(To)), To,
            [=, this] { return repeated(Part.Value(), Widths[To]); }};
  }

  /// Lane Which of a bitcast from the inputs of type From, over and over.
  Lane row(unsigned From, unsigned Which, unsigned To) {
    Smt Position = Z.fresh(Z.integerSort());
    Smt Term = symbolic::row(Z, Position, read(From, Position),
                             Z.integer(Which) * width(To), Z.integer(0), Little,
                             sort(To));
    auto Value = [=, this] {
      APInt All = Values[From][0];
      for (unsigned Next = 1; All.getBitWidth() < (Which + 1) * Widths[To];
           ++Next) {
        const APInt &Bits = Values[From][Next % Inputs];
        All = IsLittle ? Bits.concat(All) : All.concat(Bits);
      }
      return All.extractBits(
          Widths[To], IsLittle ? Which * Widths[To]
                               : All.getBitWidth() - (Which + 1) * Widths[To]);
    };
    Functions[("term " + Twine(Term.id())).str()] = [=](Numbers) {
      return Value().zext(NumberBits);
    };
    return {Term, To, Value};
  }

  /// Restates that Left and Right are equal, in both ways and for both answers.
  void state(const Lane &Left, const Lane &Right) {
    Stated = {};
    Laws.clear();
    Claims.clear();
    Sides = {Left, Right};
    Smt Same = equal(Left.Term, Right.Term),
        Wanted = Z.unknown("wanted", Z.booleanSort());
    define(Wanted, [](Numbers) { return number(1); });
    for (bool Thorough : {false, true}) {
      Restated New = restate(Z, equal(Same, Wanted), {}, Thorough);
      Claims.push_back(Stated.add(New.Formula));
      for (Smt Law : New.Laws)
        Laws.emplace_back(Stated.add(Law), Law);
    }
  }

  /// What is untrue at the present widths and values, or nothing.
  std::string firstUntruth() {
    try {
      std::vector<APInt> Computed = Stated.run(Functions);
      ++Checked;
      for (auto [Place, Law] : Laws)
        if (Computed[Place].isZero())
          return Z3_ast_to_string(Law.context(), Law);
      for (size_t Place : Claims)
        if (Computed[Place].isOne() != (Sides[0].Value() == Sides[1].Value()))
          return Z3_ast_to_string(Little.context(),
                                  equal(Sides[0].Term, Sides[1].Term));
    } catch (const TooLarge &) {
      ++Skipped;
    }
    return "";
  }

  void draw(Random &Draw, unsigned First, unsigned Second) {
    Widths = {First, Second, 1, 8};
    IsLittle = Draw.percent(50);
    for (auto [Width, OfType] : zip(Widths, Values))
      for (APInt &Value : OfType)
        Value = Draw.percent(25)
                    ? APInt(64, Draw.below(Width + 1)).zextOrTrunc(Width)
                    : Draw.lane(Scalar::integer(Width));
  }

  std::array<unsigned, Types> Widths{1, 1, 1, 8};
  std::array<std::array<APInt, Inputs>, Types> Values;
  StringMap<Meaning> Functions = realMeanings();
  unsigned Checked = 0, Skipped = 0;

private:
  SmtSort sort(unsigned Type) const {
    return Type < 2 ? Z.opaqueSort("T" + Twine(Type))
                    : Z.bitsSort(Widths[Type]);
  }
  Smt width(unsigned Type) const { return symbolic::width(Z, sort(Type)); }
  void define(Smt Term, Meaning Real) {
    Functions[restatedName(Term)] = std::move(Real);
  }
  Smt read(unsigned Type, Smt Position) {
    Smt Term = Z.unknown("input" + Twine(Type), sort(Type), Position);
    define(Term, [=, this](Numbers N) {
      return Values[Type][N[0].getLoBits(2).getZExtValue()].zext(NumberBits);
    });
    return Term;
  }

  Solver Z{std::chrono::hours(1), nullptr};
  Smt Little = Z.unknown("little", Z.booleanSort());
  bool IsLittle = true;
  Program Stated;
  std::vector<std::pair<size_t, Smt>> Laws;
  std::vector<size_t> Claims;
  std::vector<Lane> Sides;
};

SmallVector<Primitive> integerPrimitives() {
  SmallVector<Primitive> All;
  for (const PrimitiveInfo &Function : primitives())
    if (symbolic::isOnIntegers(Function.Id) &&
        !Function.has(PrimitiveInfo::HasNoBits))
      All.push_back(Function.Id);
  return All;
}

/// Often one of the shapes that have laws of their own.
Lanes::Lane drawLane(Lanes &Make, Random &Draw, unsigned Type, unsigned Depth) {
  using enum Primitive;
  if (!Depth)
    return Draw.percent(80)
               ? Make.input(Type, Draw.below(3))
               : Make.literal(Type, Draw.among({0, 1, -1, 2, 3, 7, -4, 100}));
  auto Part = [&](unsigned Element) {
    return drawLane(Make, Draw, Element, Draw.below(Depth));
  };
  unsigned Other = Draw.below(Lanes::Types);
  Lanes::Lane A = Part(Type), B = Part(Type);
  auto OneLess = [&] {
    return Make.call(Subtract, {A, Make.literal(Type, 1)});
  };
  auto Twice = [&](Primitive Inner, Primitive Outer, const Lanes::Lane &Last) {
    return Make.call(Outer, {Make.call(Inner, {A, B}), Last});
  };
  constexpr std::array Shifts{ShiftLeft, ShiftRight, ShiftRightSigned};
  constexpr std::array Products{Multiply,  ShiftLeft,    Divide,
                                Remainder, DivideSigned, RemainderSigned};
  switch (Draw.below(19)) {
  case 0:
  case 1:
    return Twice(Draw.among(Shifts), Draw.among(Shifts),
                 Draw.percent(60) ? B : Part(Type));
  case 2:
  case 3:
    return Twice(Draw.among(Products), Draw.among(Products), Part(Type));
  case 4:
    return Make.call(And, {A, OneLess()});
  case 5:
    if (Draw.percent(50))
      A = Make.call(ReverseBits, {A});
    return Make.call(CountOnes,
                     {Make.call(And, {Make.call(Not, {A}), OneLess()})});
  case 6:
    return Make.slice(Part(Other), Draw.below(4), Type);
  case 7:
    return Make.row(Other, Draw.below(3), Type);
  case 8:
    return Make.either(Part(Other), A, B);
  case 9:
  case 10:
    return Make.call(Draw.among({Resize, ResizeSigned}), {Part(Other)}, Type);
  case 11:
    return Twice(Draw.among({And, Add, Multiply}), Draw.among({And, Add}),
                 Make.call(And, {A, Make.call(Not, {B})}));
  case 12:
    return Make.repeat(Part(Other), Type);
  case 13:
    return Make.call(
        Resize,
        {Make.call(Draw.among({Less, LessSigned}),
                   {Make.repeat(Part(Other), Type),
                    Draw.percent(50) ? A : Make.repeat(Part(Other), Type)})},
        Type);
  case 14:
    return Make.call(Field, {Make.call(And, {A, B})}, Type);
  default:
    Lanes::Lane Made = Make.call(Draw.among(integerPrimitives()), {A, B}, Type);
    return Made.Type == Type ? Made : Make.call(Resize, {Made}, Type);
  }
}

} // namespace

TEST_CASE("each primitive is restated as APInt computes it, at any width") {
  Random Draw(1, "primitives");
  for (Primitive Function : integerPrimitives()) {
    INFO(info(Function).Name.str());
    Lanes Make;
    Lanes::Lane Result =
        Make.call(Function, {Make.input(0, 0), Make.input(0, 1)}, 1);
    Make.state(Result, Make.input(Result.Type, 2));
    std::string Untrue;
    for (unsigned Width : {1, 2, 3, 8, 16, 65})
      for (unsigned Sample = 0;
           Sample < (Width > 3 ? 16 : 1U << 2 * Width) && Untrue.empty();
           ++Sample) {
        Make.draw(Draw, Width, Draw.among({1, 2, 3, 8, 70}));
        if (Width <= 3)
          for (unsigned Which : {0, 1})
            Make.Values[0][Which] =
                APInt(8, Sample >> Which * Width).trunc(Width);
        Make.Values[Result.Type][2] = Result.Value();
        Untrue = Make.firstUntruth();
      }
    CHECK(Untrue == "");
    CHECK(Make.Checked > Make.Skipped);
  }
}

TEST_CASE("the laws between several operations hold at any width") {
  const char *Asked = std::getenv("LANEFOLD_SAMPLES");
  unsigned Samples = 30;
  REQUIRE((!Asked || to_integer(Asked, Samples)));
  Random Draw(1, "formulas");
  Lanes Make;
  for (unsigned Formula = 0; Formula < 4 * Samples; ++Formula) {
    unsigned Type = Draw.among({0, 0, 0, 2, 3});
    Lanes::Lane Left = drawLane(Make, Draw, Type, 2);
    Make.state(Left, drawLane(Make, Draw, Type, Draw.below(3)));
    for (unsigned Sample = 0; Sample < 12; ++Sample) {
      Make.draw(Draw, Draw.among({1, 2, 3, 3, 4, 5, 8}), 1 + Draw.below(6));
      INFO("formula ", Formula, " at ", Make.Widths[0], " and ",
           Make.Widths[1]);
      REQUIRE(Make.firstUntruth() == "");
    }
  }
  CHECK(Make.Checked > 10 * Make.Skipped);
}

TEST_CASE("the laws of a repeated lane hold at every small value") {
  Random Draw(1, "repeated");
  for (Primitive Order : {Primitive::Less, Primitive::LessSigned}) {
    Lanes Make;
    Make.state(
        Make.call(Order, {Make.repeat(Make.input(1, 0), 0), Make.input(0, 0)}),
        Make.input(2, 0));
    for (auto [Wide, Narrow] : {std::pair(4U, 2U), {4, 1}, {3, 2}, {2, 3}})
      for (unsigned Sample = 0; Sample < 1U << (Wide + Narrow); ++Sample) {
        Make.draw(Draw, Wide, Narrow);
        Make.Values[0][0] = APInt(8, Sample).trunc(Wide);
        Make.Values[1][0] = APInt(8, Sample >> Wide).trunc(Narrow);
        REQUIRE(Make.firstUntruth() == "");
      }
    CHECK(Make.Skipped == 0);
  }
}

TEST_CASE("a law is found to fail of a function that lacks it") {
  Random Draw(1, "wrong");
  Lanes Make;
  Make.state(Make.call(Primitive::And, {Make.input(0, 0), Make.input(0, 1)}),
             Make.input(0, 2));
  Make.draw(Draw, 3, 3);
  Make.Values[0] = {APInt(3, 1), APInt(3, 2), APInt(3, 0), APInt(3, 0)};
  CHECK(Make.firstUntruth() == "");
  Make.Functions["and"] = [](Numbers N) { return N[0] | N[1]; };
  CHECK(StringRef(Make.firstUntruth()).contains("and"));
}
