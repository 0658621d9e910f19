#include "verify/smt/Symbolic.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanefold::symbolic {

Smt width(const Solver &Z, SmtSort Lanes) {
  Z3_context C = Z.boolean(true).context();
  if (Z3_get_sort_kind(C, Lanes) == Z3_BV_SORT)
    return Z.integer(Z3_get_bv_sort_size(C, Lanes));
  return Z.unknown(
      "width of " + Twine(Z3_get_symbol_string(C, Z3_get_sort_name(C, Lanes))),
      Z.integerSort());
}

bool isOnIntegers(Primitive Function) {
  return !info(Function).Signature.contains_insensitive('f');
}

Smt call(const Solver &Z, Primitive Function, ArrayRef<Smt> Operands,
         SmtSort Result) {
  return Z.unknown("@" + info(Function).Name, Result, Operands);
}

Smt literal(const Solver &Z, Smt Number, SmtSort Result) {
  return Z.unknown("@literal", Result, Number);
}

Smt slice(const Solver &Z, Smt Whole, Smt First, SmtSort Result) {
  return Z.unknown("@slice", Result, {Whole, First});
}

Smt row(const Solver &Z, Smt Position, Smt Lane, Smt First, Smt Parts,
        Smt Little, SmtSort Result) {
  // With one name for the variable, equal rows are one term.
  Smt Named = Z.unknown("@position", Z.integerSort());
  Z3_app Bound = Z3_to_app(Named.context(), Named);
  Smt Lanes = Named.with(Z3_mk_lambda_const(Named.context(), 1, &Bound,
                                            substitute(Lane, Position, Named)));
  return Z.unknown("@row", Result, {Lanes, First, Little, Parts});
}

Smt repeat(const Solver &Z, Smt Lane, SmtSort Result) {
  return Z.unknown("@repeat", Result, Lane);
}

Smt piece(const Solver &Z, Smt Position, Smt Parts) {
  return Z.unknown("@piece " + Twine(Parts.id()), Z.booleanSort(), Position);
}

Meaning meaning(Smt Term) {
  if (!Term.applies(Z3_OP_UNINTERPRETED))
    return {};
  std::string Whole = Term.name();
  StringRef Name = Whole;
  if (!Name.consume_front("@"))
    return {};
  if (const PrimitiveInfo *Function = findPrimitive(Name))
    return {Meaning::Call, Function->Id};
  return {StringSwitch<Meaning::Form>(Name)
              .Case("literal", Meaning::Literal)
              .Case("slice", Meaning::Slice)
              .Case("row", Meaning::Row)
              .Case("repeat", Meaning::Repeat)
              .StartsWith("piece", Meaning::Piece)
              .Default(Meaning::Unknown)};
}

} // namespace lanefold::symbolic
