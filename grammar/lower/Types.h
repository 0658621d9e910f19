// Type inference: unification of shapes and of elements.

#ifndef LANEFOLD_GRAMMAR_LOWER_TYPES_H
#define LANEFOLD_GRAMMAR_LOWER_TYPES_H

#include "grammar/ir/IR.h"

namespace lanefold {

/// Each `unify` returns false if its two sides cannot be one type.
class Types {
public:
  unsigned newShape(ShapeVariable Constraints = {});
  unsigned newElement(ElementVariable Constraints = {});
  Type newType() { return {newShape(), newElement()}; }

  [[nodiscard]] bool unifyShapes(unsigned A, unsigned B);
  [[nodiscard]] bool unifyElements(unsigned A, unsigned B);
  [[nodiscard]] bool unify(Type A, Type B) {
    return unifyShapes(A.Shape, B.Shape) && unifyElements(A.Element, B.Element);
  }

  const ShapeVariable &shape(unsigned Id) const {
    return Shapes[root(ShapeParents, Id)];
  }
  const ElementVariable &element(unsigned Id) const {
    return Elements[root(ElementParents, Id)];
  }
  std::string describe(Type Ty) const {
    return typeName(shape(Ty.Shape), element(Ty.Element));
  }

  /// Gives Into one variable for each set of unified ones, and renumbers its
  /// nodes to match.
  void finish(Operation &Into) const;
  void finish(Rule &Into) const;

  static std::string typeName(const ShapeVariable &Shape,
                              const ElementVariable &Element);

private:
  struct Numbering {
    std::vector<unsigned> Shapes, Elements;
    Type of(Type Ty) const { return {Shapes[Ty.Shape], Elements[Ty.Element]}; }
    void update(llvm::MutableArrayRef<Step> Steps) const;
  };

  static unsigned root(const std::vector<unsigned> &Parents, unsigned Id);
  Numbering renumber(Body &Into) const;

  std::vector<ShapeVariable> Shapes;
  std::vector<ElementVariable> Elements;
  std::vector<unsigned> ShapeParents, ElementParents;
};

} // namespace lanefold

#endif
