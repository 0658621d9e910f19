// The syntax tree. One node type serves every construct, so that the tree can
// be stored as a table and nothing past the parser sees ANTLR.

#ifndef LANEFOLD_GRAMMAR_SYNTAX_SYNTAX_H
#define LANEFOLD_GRAMMAR_SYNTAX_SYNTAX_H

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace lanefold {

class Diagnostics;

struct Syntax {
  /// Each comment gives the node's Text, then its children.
  enum Form : uint8_t {
    Import,    // path: optional Set of the rules to leave out
    Function,  // name: parameter Names, body
    Class,     // name: Set
    Extension, // name: Bindings
    Operation, // name: Modifiers, Parameters, result type, Header, Items
    Rule,      // name: Modifiers, Headers, pattern, Items, result
    Modifier,  // keyword
    Header, // `for`: a Name and a Set for each variable; or `demanding`: Name
    Set,    // Names, or in a family expressions
    Parameter,     // name: type
    Item,          // keyword: optional Name, expression
    Binding,       // keyword: String, then any List, Field, types and feature
    Field,         // which result
    VectorType,    // `?` if it may be a scalar: length, element
    ScalableType,  // least length, element
    ElementType,   // name: optional width
    KindedType,    // `integer` or `floating`: Name
    Name,          // name
    Integer,       // digits
    Float,         // digits
    String,        // the text between the quotes
    Constant,      // name
    Parenthesized, // expression
    List,          // elements, or one Generator
    Generator,     // variable: body, sequence
    Pack,          // expression
    Annotated,     // expression, type
    Call,          // callee, arguments
    Subscript,     // list, subscripts
    Bind,          // name: expression
    Unary,         // operator: operand
    Binary,        // operator: operands
    Conditional,   // condition, both arms
  };

  Form Kind;
  /// Both point into the source text.
  llvm::StringRef Text, Span;
  std::vector<Syntax> Children;

  const Syntax &operator[](size_t Index) const { return Children[Index]; }
  bool isName(llvm::StringRef Word) const {
    return Kind == Name && Text == Word;
  }
};

/// Returns the declarations that parse, and reports the others.
std::vector<Syntax> parse(llvm::StringRef Text, Diagnostics &Errors);

} // namespace lanefold

#endif
