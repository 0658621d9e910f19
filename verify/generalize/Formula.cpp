#include "verify/generalize/Formula.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace lanefold {

Formulas::Formulas() {
  defineNumbers();
  defineLanes();
  Conditional = Builtins["?:"] =
      &add({.Format = "$0 ? $1 : $2", .Binds = Symbol::Choice});
  Builtins["not"] =
      &add({"not $0", Unit::Condition,
            [](const Arguments &On) { return Datum{!On.A.Number}; }, 0,
            Symbol::Negation});
  Lane = make(add({"$i", Unit::Lanes}));
  Nodes.back().Varies = true;
}

void Formulas::defineNumbers() {
  auto Define = [&](StringRef Sign, Symbol::Precedence Binds, auto Compute) {
    Builtins[Sign] = &add(
        {.Format = ("$0 " + Sign + " $1").str(),
         .Yields = Binds == Symbol::Comparison ? Unit::Condition : Unit::Plain,
         .Compute =
             [Compute](const Arguments &On) {
               int64_t Result = Compute(On.A.Number, On.B.Number);
               return Result == NoNumber ? Datum{0, Datum::OutOfRange}
                                         : Datum{Result};
             },
         // An order leaves more room for accidents than an equation.
         .Cost = Sign.contains('<') || Sign.contains('>') ? 2U : 1U,
         .Binds = Binds,
         .Divides = Sign == "/" || Sign == "%"});
  };
  auto Checked = [](auto Overflows) {
    return [Overflows](int64_t A, int64_t B) {
      int64_t Result = 0;
      return Overflows(A, B, Result) ? NoNumber : Result;
    };
  };
  Define("+", Symbol::Sum, Checked(AddOverflow<int64_t>));
  Define("-", Symbol::Sum, Checked(SubOverflow<int64_t>));
  Define("*", Symbol::Product, Checked(MulOverflow<int64_t>));
  Define("/", Symbol::Product, [](int64_t A, int64_t B) {
    return B > 0 ? divideFloorSigned(A, B) : NoNumber;
  });
  Define("%", Symbol::Product,
         [](int64_t A, int64_t B) { return B > 0 ? mod(A, B) : NoNumber; });
  Builtins["block"] = &add(
      {.Format = "block($0, $1)",
       .Yields = Unit::Lanes,
       .Compute =
           [](const Arguments &On) {
             return On.B.Number > 0
                        ? Datum{On.A.Number - mod(On.A.Number, On.B.Number)}
                        : Datum{0, Datum::OutOfRange};
           },
       .Divides = true});
  Define("==", Symbol::Comparison, std::equal_to());
  Define("!=", Symbol::Comparison, std::not_equal_to());
  Define("<", Symbol::Comparison, std::less());
  Define("<=", Symbol::Comparison, std::less_equal());
  Define(">", Symbol::Comparison, std::greater());
  Define(">=", Symbol::Comparison, std::greater_equal());
}

/// These only rank candidates. What the language means by them is in the
/// prelude, and that is what is proved.
void Formulas::defineLanes() {
  using Bits = const APInt &;
  auto Define = [&](StringRef Name, const Twine &Format,
                    Symbol::Precedence Binds, auto Compute, unsigned Cost = 1) {
    using Result = decltype(Compute(APInt(), APInt()));
    constexpr Unit Yields = std::is_same_v<Result, APInt>  ? Unit::Lane
                            : std::is_same_v<Result, bool> ? Unit::Condition
                                                           : Unit::Plain;
    Builtins[("." + Name).str()] =
        &add({Format.str(), Yields,
              [Compute](const Arguments &On) {
                if constexpr (Yields == Unit::Lane)
                  return Datum{Compute(On.a(), On.b()).getSExtValue()};
                else
                  return Datum{static_cast<int64_t>(Compute(On.a(), On.b()))};
              },
              Cost, Binds});
  };
  auto Infix = [&](StringRef Sign, Symbol::Precedence Binds, auto Compute) {
    Define(Sign, "$0 " + Sign + " $1", Binds, Compute);
  };
  auto Binary = [&](StringRef Name, auto Compute) {
    Define(Name, Name + "($0, $1)", Symbol::Atom, Compute);
  };
  auto Unary = [&](StringRef Name, auto Compute) {
    Define(Name, Name + "($0)", Symbol::Atom,
           [Compute](Bits A, Bits) { return Compute(A); });
  };
  Infix("+", Symbol::Sum, [](Bits A, Bits B) { return A + B; });
  Infix("-", Symbol::Sum, [](Bits A, Bits B) { return A - B; });
  Infix("*", Symbol::Product, [](Bits A, Bits B) { return A * B; });
  Infix("&", Symbol::Bitwise, [](Bits A, Bits B) { return A & B; });
  Infix("|", Symbol::Bitwise, [](Bits A, Bits B) { return A | B; });
  Infix("^", Symbol::Bitwise, [](Bits A, Bits B) { return A ^ B; });
  Infix("<<", Symbol::Bitwise, [](Bits A, Bits B) { return A.shl(B); });
  Infix("==", Symbol::Comparison, [](Bits A, Bits B) { return A == B; });
  Infix("!=", Symbol::Comparison, [](Bits A, Bits B) { return A != B; });
  Binary("bv_lshr", [](Bits A, Bits B) { return A.lshr(B); });
  Binary("bv_ashr", [](Bits A, Bits B) { return A.ashr(B); });
  Binary("bv_udiv", [](Bits A, Bits B) { return !B ? ~B : A.udiv(B); });
  Binary("selector", [](Bits A, Bits B) {
    return A.getZExtValue() %
           PowerOf2Ceil(std::clamp<uint64_t>(B.getZExtValue(), 2, 128));
  });
  Binary("bv_umin", [](Bits A, Bits B) { return A.ult(B) ? A : B; });
  Binary("bv_umax", [](Bits A, Bits B) { return A.ult(B) ? B : A; });
  Binary("bv_smin", [](Bits A, Bits B) { return A.slt(B) ? A : B; });
  Binary("bv_smax", [](Bits A, Bits B) { return A.slt(B) ? B : A; });
  using Order = bool (APInt::*)(Bits) const;
  for (auto [Name, Holds] : {std::pair<StringRef, Order>("ult", &APInt::ult),
                             {"ule", &APInt::ule},
                             {"ugt", &APInt::ugt},
                             {"uge", &APInt::uge},
                             {"slt", &APInt::slt},
                             {"sle", &APInt::sle},
                             {"sgt", &APInt::sgt},
                             {"sge", &APInt::sge}})
    Define(
        Name, Name + "($0, $1)", Symbol::Atom,
        [Holds](Bits A, Bits B) { return (A.*Holds)(B); }, 2);
  using Checked = APInt (APInt::*)(Bits, bool &) const;
  for (auto [Name, Operate] :
       {std::pair<StringRef, Checked>("add_wraps", &APInt::uadd_ov),
        {"add_overflows", &APInt::sadd_ov},
        {"sub_overflows", &APInt::ssub_ov},
        {"mul_wraps", &APInt::umul_ov},
        {"mul_overflows", &APInt::smul_ov},
        {"shl_wraps", &APInt::ushl_ov},
        {"shl_overflows", &APInt::sshl_ov}})
    Binary(Name, [Operate](Bits A, Bits B) {
      bool Overflows = false;
      (void)(A.*Operate)(B, Overflows);
      return Overflows;
    });

  auto Like = [](Bits A, int64_t Number) {
    return APInt(A.getBitWidth(), Number, true, true);
  };
  Define("negated", "-$0", Symbol::Prefix, [](Bits A, Bits) { return -A; });
  Define("~", "~$0", Symbol::Prefix, [](Bits A, Bits) { return ~A; });
  Unary("log2", [Like](Bits A) { return Like(A, int(A.logBase2())); });
  Unary("trailing_zeros", [Like](Bits A) { return Like(A, A.countr_zero()); });
  Unary("count_ones", [Like](Bits A) { return Like(A, A.popcount()); });
  Unary("sign_mask",
        [](Bits A) { return APInt::getSignMask(A.getBitWidth()); });
  Unary("low_mask", [Like](Bits A) { return ~Like(A, -1).shl(A); });
  Unary("unsigned",
        [](Bits A) { return A.getLimitedValue(1ULL << IndexBits); });
  Unary("signed", [](Bits A) { return A.getSExtValue(); });
  Define(
      "holds", "$0", Symbol::Atom, [](Bits A, Bits) { return !A.isZero(); }, 0);
  Unary("sign", [](Bits A) { return A.isNegative(); });
  Unary("is_power_of_two", [](Bits A) { return A.isPowerOf2(); });
  Unary("is_low_mask", [](Bits A) { return !A || A.isMask(); });
  for (auto [First, Count] :
       {std::pair(0, 1), {0, 2}, {0, 3}, {0, 4}, {0, 5}, {0, 6}, {1, 1}})
    Define(
        "field" + itostr(First) + itostr(Count),
        "field($0, " + Twine(First) + ", " + Twine(Count) + ")", Symbol::Atom,
        [First, Count](Bits A, Bits) {
          return A.getZExtValue() >> First & ((1 << Count) - 1);
        },
        2);
  for (auto [Name, Kind] : {std::pair("defined", Datum::Defined),
                            {"is_poison", Datum::Poison},
                            {"is_undef", Datum::Undef}})
    Builtins[std::string(".") + Name] = &add(
        {std::string(Name) + "($0)", Unit::Condition,
         [Kind](const Arguments &On) { return Datum{On.A.Kind == Kind}; }});
}

const Formula *Formulas::make(const Symbol &Head,
                              ArrayRef<const Formula *> Operands) {
  auto Operand = [&](size_t Position) {
    return Position < Operands.size() ? Operands[Position] : nullptr;
  };
  const Formula *&Found = Made[{&Head, Operand(0), Operand(1), Operand(2)}];
  if (Found)
    return Found;
  Formula &New = Nodes.emplace_back(Formula{&Head, to_vector<3>(Operands),
                                            Head.Cost, Head.Yields, Head.Like,
                                            false, Head.Source.has_value()});
  bool IsArithmetic =
      Head.Binds == Symbol::Sum || Head.Binds == Symbol::Product;
  for (const Formula *Part : Operands) {
    New.Cost += Part->Cost;
    New.Varies |= Part->Varies;
    New.Reads |= Part->Reads;
    New.Domain = New.Domain ? New.Domain : Part->Domain;
    if (New.Like < 0 && Part->Yields == Unit::Lane)
      New.Like = Part->Like;
    if (IsArithmetic || (&Head == Conditional && Part != Operands[0]))
      New.Yields = std::max(New.Yields, Part->Yields);
  }
  if (Head.Format == "$0 / $1" && Operands[1]->Yields == Unit::Bits)
    New.Yields = Unit::Lanes;
  if (Head.Count && Operands[0] == Lane) {
    New.Domain = Head.Count;
    New.Cost -= Lane->Cost;
  }
  New.AsksPoison =
      !Operands.empty() && Operands[0]->Head->Count && Operands[0]->Cost == 1 &&
      (Head.Format == "is_poison($0)" ||
       (&Head == &named("==") && Operands[1]->Head->Format == "-1"));
  return Found = &New;
}

const Formula *Formulas::literal(int64_t Number) {
  const Formula *&Found = Literals[Number];
  // Any other number is most likely an accident of the example.
  unsigned Cost = Number >= -1 && Number <= 2 ? 1 : 4;
  if (!Found)
    Found = make(add({itostr(Number), Unit::Plain,
                      [Number](const Arguments &) { return Datum{Number}; },
                      Cost, Number < 0 ? Symbol::Prefix : Symbol::Atom}));
  return Found;
}

std::optional<int64_t> Formulas::literalValue(const Formula &Root) const {
  int64_t Number = 0;
  if (!Root.Operands.empty() || !to_integer(Root.Head->Format, Number))
    return std::nullopt;
  return Number;
}

const Formula *Formulas::negate(const Formula &Test) {
  for (auto [One, Other] :
       {std::pair("==", "!="), {"<", ">="}, {">", "<="}, {".==", ".!="}}) {
    if (Test.Head == &named(One))
      return discount(make(Other, Test.Operands), Test.Cost);
    if (Test.Head == &named(Other))
      return discount(make(One, Test.Operands), Test.Cost);
  }
  return Test.Head == &named("not") ? Test.Operands[0] : make("not", &Test);
}

const Formula *Formulas::discount(const Formula *Natural, unsigned Cost) {
  const_cast<Formula *>(Natural)->Cost = std::min(Natural->Cost, Cost);
  return Natural;
}

Datum Formulas::evaluate(const Formula &Root, const Match &Given,
                         int64_t At) const {
  if (&Root == Lane)
    return {At};
  auto Operand = [&](size_t Position) {
    return Position < Root.Operands.size()
               ? evaluate(*Root.Operands[Position], Given, At)
               : Datum();
  };
  Datum First = Operand(0);
  if (Root.Head == Conditional)
    return First.Kind ? First : Operand(First.Number ? 1 : 2);
  return applySymbol(*Root.Head, {Given, First, Operand(1), Root.Like});
}

SmallVector<const Formula *> Formulas::needs(const Formula &Root,
                                             const Formula *Domain) {
  SmallVector<const Formula *> All;
  auto Need = [&](const Formula *Test) {
    if (!is_contained(All, Test))
      All.push_back(Test);
  };
  for (const Formula *Operand : Root.Operands)
    for_each(needs(*Operand, Domain), Need);
  if (Root.Head->Divides) {
    const Formula *Divisor = Root.Operands[1];
    Need(Divisor->Head == &named("/") ? make(">=", Divisor->Operands)
                                      : make(">", {Divisor, literal(0)}));
  }
  if (const Formula *Count = Root.Head->Count;
      Count && (Root.Operands[0] != Lane || Count != Domain)) {
    Need(make(">=", {Root.Operands[0], literal(0)}));
    Need(literalValue(*Root.Operands[0])
             ? make(">", {Count, Root.Operands[0]})
             : make("<", {Root.Operands[0], Count}));
  }
  return All;
}

std::string print(const Formula &Root, Symbol::Precedence Context) {
  const Symbol &Head = *Root.Head;
  std::string Text;
  for (StringRef Rest = Head.Format; !Rest.empty();) {
    if (Rest.size() < 2 || Rest[0] != '$' || !isDigit(Rest[1])) {
      Text += Rest.front();
      Rest = Rest.drop_front();
      continue;
    }
    unsigned Position = Rest[1] - '0';
    // Arithmetic groups to the left, and `?:` to the right. Few know how the
    // bitwise operators group.
    bool Groups = Head.Binds == Symbol::Choice
                      ? Position == 2
                      : Position == 0 && (Head.Binds == Symbol::Sum ||
                                          Head.Binds == Symbol::Product);
    Symbol::Precedence Inner = Head.Binds == Symbol::Atom ? Symbol::Bitwise
                               : Head.Binds == Symbol::Bitwise
                                   ? Symbol::Product
                                   : Symbol::Precedence(Head.Binds + !Groups);
    Text += print(*Root.Operands[Position], Inner);
    Rest = Rest.drop_front(2);
  }
  return Head.Binds < Context ? "(" + Text + ")" : Text;
}

std::string printLoop(const Formula &Count, const Formula &Body) {
  if (Body.Domain == &Count && Body.Head->Count &&
      Body.Operands[0]->Operands.empty())
    return " for $i in lanes(" +
           StringRef(Body.Head->Format).split('[').first.str() + ")";
  for (const Formula *Operand : Body.Operands)
    if (Operand->Domain == &Count)
      return printLoop(Count, *Operand);
  std::string Text = print(Count);
  bool IsLength = Count.Operands.empty() && Text.starts_with("len(");
  return " for $i in " +
         (IsLength ? "lanes" + Text.substr(3) : "range(" + Text + ")");
}

bool mentions(StringRef Text, StringRef Name) {
  auto InWord = [&](size_t At) {
    return At < Text.size() &&
           (isAlnum(Text[At]) || Text[At] == '_' || Text[At] == '$');
  };
  size_t At = Text.find(Name);
  while (At != StringRef::npos && (InWord(At - 1) || InWord(At + Name.size())))
    At = Text.find(Name, At + 1);
  return At != StringRef::npos;
}

std::string withLoopNames(StringRef Text, StringRef Around) {
  std::string Result = Text.str();
  for (StringRef Mark : {"$i", "$e"}) {
    std::string Name = Mark.drop_front().str();
    for (unsigned Number = 2; mentions(Around, Name); ++Number)
      Name = Mark[1] + utostr(Number);
    for (size_t At; (At = Result.find(Mark)) != std::string::npos;)
      Result.replace(At, Mark.size(), Name);
  }
  return Result;
}

} // namespace lanefold
