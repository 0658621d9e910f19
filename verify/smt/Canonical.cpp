#include "verify/smt/Canonical.h"

#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Writes a formula in prefix order. Z3 gives terms, functions and sorts one
/// range of ids, and each is written once and from then on by its rank.
class CanonicalWriter {
public:
  explicit CanonicalWriter(Z3_context C) : C(C) {}

  /// False if there is too much of it, or a part that is not known here.
  bool term(Smt Term) {
    constexpr unsigned MostParts = 4000;
    if (!isNew(Term.id()))
      return true;
    if (Ranks.size() > MostParts)
      return false;
    Z3_ast_kind Kind = Z3_get_ast_kind(C, Term);
    Words.push_back(Kind);
    switch (Kind) {
    case Z3_NUMERAL_AST:
      text(Term.digits());
      return sort(Term.sort());
    case Z3_VAR_AST:
      Words.push_back(Z3_get_index_value(C, Term));
      return sort(Term.sort());
    case Z3_QUANTIFIER_AST:
      return quantifier(Term);
    case Z3_APP_AST: {
      SmallVector<Smt, 3> Parts = Term.arguments();
      Words.push_back(Parts.size());
      return function(Z3_get_app_decl(C, Z3_to_app(C, Term))) &&
             all_of(Parts, [&](Smt Part) { return term(Part); });
    }
    default:
      return false;
    }
  }

  FormulaDigest digest() const {
    return BLAKE3::hash({reinterpret_cast<const uint8_t *>(Words.data()),
                         Words.size_in_bytes()});
  }

private:
  bool isNew(unsigned Id) {
    auto [Entry, IsNew] = Ranks.try_emplace(Id, Ranks.size());
    Words.push_back(Entry->second);
    return IsNew;
  }

  void text(StringRef Letters) {
    Words.push_back(Letters.size());
    append_range(Words, Letters.bytes());
  }

  bool sort(SmtSort Sort) {
    if (!isNew(Z3_get_ast_id(C, Z3_sort_to_ast(C, Sort))))
      return true;
    Z3_sort_kind Kind = Z3_get_sort_kind(C, Sort);
    Words.push_back(Kind);
    if (Kind == Z3_BV_SORT)
      Words.push_back(Z3_get_bv_sort_size(C, Sort));
    return is_contained(
        {Z3_BOOL_SORT, Z3_INT_SORT, Z3_BV_SORT, Z3_UNINTERPRETED_SORT}, Kind);
  }

  /// The sorts that it takes follow from its arguments.
  bool function(Z3_func_decl Function) {
    if (!isNew(Z3_get_ast_id(C, Z3_func_decl_to_ast(C, Function))))
      return true;
    Z3_decl_kind Kind = Z3_get_decl_kind(C, Function);
    unsigned Parameters = Z3_get_decl_num_parameters(C, Function);
    append_values(Words, unsigned{Kind}, Parameters);
    for (unsigned Position : seq(Parameters)) {
      if (Z3_get_decl_parameter_kind(C, Function, Position) != Z3_PARAMETER_INT)
        return false;
      Words.push_back(Z3_get_decl_int_parameter(C, Function, Position));
    }
    return Kind != Z3_OP_INTERNAL && sort(Z3_get_range(C, Function));
  }

  bool quantifier(Smt Whole) {
    unsigned Variables = Z3_get_quantifier_num_bound(C, Whole);
    Words.push_back(Variables);
    return Z3_is_quantifier_forall(C, Whole) &&
           all_of(seq(Variables),
                  [&](unsigned Variable) {
                    return sort(
                        Z3_get_quantifier_bound_sort(C, Whole, Variable));
                  }) &&
           term(Whole.with(Z3_get_quantifier_body(C, Whole)));
  }

  Z3_context C;
  DenseMap<unsigned, unsigned> Ranks;
  SmallVector<uint32_t, 0> Words;
};

} // namespace

std::optional<FormulaDigest> canonicalDigest(Smt Formula) {
  CanonicalWriter Writer(Formula.context());
  return Writer.term(Formula) ? std::optional(Writer.digest()) : std::nullopt;
}

} // namespace lanefold
