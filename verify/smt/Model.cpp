#include "verify/smt/Solver.h"

namespace lanefold {

Model::Model(std::shared_ptr<SmtContext> Context, Z3_model Found)
    : Context(std::move(Context)),
      Found(this->Context->own(Found, Z3_model_inc_ref, Z3_model_dec_ref)) {}

static Smt evaluateIn(Z3_model Values, Smt Term, bool Complete) {
  Z3_ast Value = nullptr;
  if (!Z3_model_eval(Term.context(), Values, Term, Complete, &Value))
    throw GaveUp{"the solver's model is incomplete"};
  return Term.with(Value);
}

Smt Model::evaluate(Smt Term) const {
  return evaluateIn(Found.get(), Term, true);
}

static void copyFunction(Z3_context C, Z3_func_decl Name, Z3_model From,
                         Z3_model To) {
  Z3_func_interp Table = Z3_model_get_func_interp(C, From, Name);
  Z3_func_interp_inc_ref(C, Table);
  Z3_func_interp Copy =
      Z3_add_func_interp(C, To, Name, Z3_func_interp_get_else(C, Table));
  Z3_func_interp_inc_ref(C, Copy);
  for (unsigned Row = 0; Row < Z3_func_interp_get_num_entries(C, Table);
       ++Row) {
    Z3_func_entry Entry = Z3_func_interp_get_entry(C, Table, Row);
    Z3_func_entry_inc_ref(C, Entry);
    Z3_ast_vector Arguments = Z3_mk_ast_vector(C);
    Z3_ast_vector_inc_ref(C, Arguments);
    for (unsigned Position = 0; Position < Z3_func_entry_get_num_args(C, Entry);
         ++Position)
      Z3_ast_vector_push(C, Arguments,
                         Z3_func_entry_get_arg(C, Entry, Position));
    Z3_func_interp_add_entry(C, Copy, Arguments,
                             Z3_func_entry_get_value(C, Entry));
    Z3_ast_vector_dec_ref(C, Arguments);
    Z3_func_entry_dec_ref(C, Entry);
  }
  Z3_func_interp_dec_ref(C, Copy);
  Z3_func_interp_dec_ref(C, Table);
}

/// A model also says what Z3's own partial functions, such as a float's bits,
/// give where they are undefined. Z3 would use that for any open argument.
Smt Model::substitute(Smt Term) const {
  Z3_context C = Term.context();
  Z3_model Whole = Found.get();
  Model Ours(Context, Z3_mk_model(C));
  for (unsigned Position = 0; Position < Z3_model_get_num_consts(C, Whole);
       ++Position) {
    Z3_func_decl Name = Z3_model_get_const_decl(C, Whole, Position);
    Z3_add_const_interp(C, Ours.Found.get(), Name,
                        Z3_model_get_const_interp(C, Whole, Name));
  }
  for (unsigned Position = 0; Position < Z3_model_get_num_funcs(C, Whole);
       ++Position)
    if (Z3_func_decl Name = Z3_model_get_func_decl(C, Whole, Position);
        Z3_get_decl_kind(C, Name) == Z3_OP_UNINTERPRETED)
      copyFunction(C, Name, Whole, Ours.Found.get());
  return evaluateIn(Ours.Found.get(), Term, false);
}

int64_t Model::number(Smt Term) const {
  if (std::optional<int64_t> Value = evaluate(Term).number())
    return *Value;
  throw GaveUp{"the solver's model has a number that is too large"};
}

} // namespace lanefold
