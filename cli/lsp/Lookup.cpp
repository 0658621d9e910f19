#include "cli/lsp/Lookup.h"

#include "cli/lsp/Builtins.h"
#include "grammar/lower/Names.h"
#include "grammar/lower/Types.h"
#include "grammar/syntax/Format.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace lanefold {
namespace {

bool isInName(char Byte) { return isAlnum(Byte) || Byte == '_'; }

std::string fenced(const Twine &Code) {
  return ("```lanefold\n" + Code + "\n```\n").str();
}

/// The first place below Tree that binds Name, outside any loop.
StringRef firstBinder(const Syntax &Tree, StringRef Name) {
  if (Tree.Kind == Syntax::Set ||
      (Tree.Kind == Syntax::Generator && Tree.Text == Name))
    return {};
  if (Tree.Text == Name &&
      is_contained({Syntax::Name, Syntax::Constant, Syntax::Bind,
                    Syntax::Parameter, Syntax::ElementType},
                   Tree.Kind))
    return Tree.Text;
  for (const Syntax &Child :
       drop_begin(Tree.Children, Tree.Kind == Syntax::Call))
    if (StringRef Found = firstBinder(Child, Name); !Found.empty())
      return Found;
  return {};
}

/// Gives the variables that inference made a name each, so that a reader sees
/// which types are the same.
template <typename Variable>
std::string nameOf(const std::vector<Variable> &All, unsigned Id,
                   ArrayRef<unsigned> InUse, char Letter) {
  if (!All[Id].Name.empty())
    return All[Id].Name.str();
  size_t Earlier =
      count_if(InUse.take_until([&](unsigned Other) { return Other == Id; }),
               [&](unsigned Other) {
                 return All[Other].Name.empty() && !All[Other].Known;
               });
  return Letter + utostr(Earlier + 1);
}

std::string typeOf(const Body &In, Type Ty) {
  SetVector<unsigned> Shapes, Elements;
  for (const std::unique_ptr<Term> &Node : In.Terms) {
    Shapes.insert(Node->Ty.Shape);
    Elements.insert(Node->Ty.Element);
  }
  std::string Length = nameOf(In.Shapes, Ty.Shape, Shapes.getArrayRef(), 'n'),
              Lane =
                  nameOf(In.Elements, Ty.Element, Elements.getArrayRef(), 'T');
  ShapeVariable Shape = In.Shapes[Ty.Shape];
  ElementVariable Element = In.Elements[Ty.Element];
  Shape.Name = Length;
  Element.Name = Lane;
  return Types::typeName(Shape, Element);
}

std::string typeOfName(const Body &In, StringRef Name) {
  for (const std::unique_ptr<Term> &Node : In.Terms) {
    if (Node->Name == Name)
      return Node->Kind == Term::ConstantIndex ? "constant index"
             : Node->Kind == Term::Constant ? "constant " + typeOf(In, Node->Ty)
                                            : typeOf(In, Node->Ty);
    if (Node->Mask && Node->Mask->Where.data() == Name.data())
      return "mask of a " + typeOf(In, Node->Ty);
  }
  constexpr const char *Sorts[] = {"integer", "Boolean", "lane",
                                   "list of integers", "list of lanes"};
  for (const std::unique_ptr<Expr> &Node : In.Exprs)
    if (Node->Kind == Expr::Named ? Node->Name == Name
                                  : Node->Where.data() == Name.data())
      return Sorts[static_cast<size_t>(Node->Yields)];
  return "";
}

std::string signature(const Body &In, const Term &Applied) {
  SmallVector<std::string> Operands;
  for (const Term *Operand : Applied.Operands)
    Operands.push_back(typeOf(In, Operand->Ty));
  if (Applied.Mask)
    Operands.push_back("mask");
  return "(" + join(Operands, ", ") + ") -> " + typeOf(In, Applied.Ty);
}

} // namespace

Lookup::Lookup(Snapshot &In, lsp::Position Cursor) : In(In), At(In.at(Cursor)) {
  StringRef Text = In.File->Text;
  size_t Start = At - Text.begin();
  while (Start && isInName(Text[Start - 1]))
    --Start;
  Word = Text.substr(Start).take_while(isInName);
  ArrayRef<Syntax> Level = In.File->Declarations;
  while (true) {
    const Syntax *Next = find_if(Level, [&](const Syntax &Node) {
      return encloses(Node.Span, Word.begin()) &&
             Word.begin() != Node.Span.end();
    });
    if (Next == Level.end())
      break;
    Around.push_back(Next);
    Level = Next->Children;
  }
}

StringRef Lookup::binder() const {
  // The word may be in a comment or a string, or be a keyword.
  if (Around.size() < 2 || Around.back()->Text.data() != Word.data() ||
      Word == "_" || isLiteralName(Word) || Scalar::named(Word))
    return {};
  bool IsCalled = false;
  for (const Syntax *Node : reverse(Around)) {
    if (Node->Kind == Syntax::Set)
      return {};
    IsCalled |= Node->Kind == Syntax::Call && encloses((*Node)[0].Span, At);
    if (Node->Kind == Syntax::Generator && Node->Text == Word &&
        !encloses((*Node)[1].Span, At))
      return Node->Text;
  }
  // Of the names that a rule binds, only those of a `for` can be called.
  for (const Syntax &Part : Around[0]->Children)
    if (StringRef Found = firstBinder(Part, Word);
        !Found.empty() && (!IsCalled || Part.Kind == Syntax::Header))
      return Found;
  return {};
}

std::vector<const Syntax *> Lookup::globals() const {
  std::vector<const Syntax *> All;
  for (const SourceFile &File : In.Rules.sources().all())
    for (const Syntax &Node : File.Declarations)
      if (Node.Kind == Syntax::Operation || Node.Kind == Syntax::Class ||
          In.Rules.findFunction(Node.Text, *In.File).first == &Node)
        All.push_back(&Node);
  return All;
}

std::vector<const Syntax *> Lookup::declarations() const {
  bool IsName = !Around.empty() && Around.back()->Text.data() == Word.data() &&
                Around.back()->Kind != Syntax::Binary &&
                Around.back()->Kind != Syntax::Rule;
  std::vector<const Syntax *> All = globals();
  erase_if(All, [&](const Syntax *Node) {
    return Node->Text != Word || !(IsName || Around.empty());
  });
  return All;
}

std::vector<StringRef> Lookup::definitions() const {
  if (StringRef Bound = binder(); !Bound.empty())
    return {Bound};
  std::vector<StringRef> Names;
  for (auto [Import, File] : In.File->Imports) {
    if (Around.empty() || Around[0] != Import)
      continue;
    if (Around.size() == 1)
      return {File->Text.take_front(0)};
    for (const Syntax *Rule : rulesSeenFrom(*File))
      if (Rule->Text == Word)
        Names.push_back(Rule->Text);
    return Names;
  }
  for (const Syntax *Node : declarations())
    Names.push_back(Node->Text);
  return Names;
}

std::string Lookup::inferred() const {
  const Body *Typed = nullptr;
  for (const Subject &Judged : In.Subjects)
    if (Judged.Kind == Subject::OfRule && encloses(Judged.Claims[0]->Where, At))
      Typed = Judged.Claims[0];
  for (const Operation *Op : In.Rules.ownOperations())
    if (encloses(Op->Where, At))
      Typed = Op;
  if (!Typed)
    return "";
  for (const std::unique_ptr<Term> &Node : Typed->Terms)
    if (Node->Op && Node->Where.data() == Word.data())
      return fenced(Word + signature(*Typed, *Node));
  StringRef Bound = binder();
  if (Bound.empty())
    return "";
  std::string Ty = typeOfName(*Typed, Bound);
  if (Ty.empty())
    Ty = typeOfName(*Typed, Word);
  return Ty.empty() ? "" : fenced(Word + ": " + Ty);
}

std::string Lookup::quote(const Syntax &Declaration) const {
  std::string Said =
      commentAbove(In.fileOf(Declaration.Span)->Text, Declaration.Span);
  return fenced(Declaration.Span) + (Said.empty() ? "" : Said + "\n");
}

std::string Lookup::describe() const {
  if (Word.empty())
    return "";
  std::string Text = inferred();
  if (StringRef Bound = binder(); !Bound.empty()) {
    for (const Syntax &Part : Around[0]->Children)
      if (Part.Kind == Syntax::Header && encloses(Part.Span, Bound.begin()))
        Text += fenced(Part.Span);
    return Text;
  }
  for (const Syntax *Node : declarations())
    Text += quote(*Node);
  for (const BuiltinHelp &Help : BuiltinHelps)
    if (Help.Name == Word && Text.empty() && !Around.empty())
      Text = fenced(Help.Name + Help.Operands) + Help.Meaning.str();
  return Text;
}

std::vector<lsp::CompletionItem> Lookup::completions() const {
  using Kind = lsp::CompletionItemKind;
  std::vector<lsp::CompletionItem> Items;
  StringSet<> Seen;
  auto Add = [&](StringRef Name, Kind ItemKind, const Twine &Detail) {
    if (Seen.insert(Name).second)
      Items
          .emplace_back(Name, ItemKind,
                        (ItemKind == Kind::Variable ? "0" : "1") + Name.str())
          .detail = Detail.str();
  };
  for (const Syntax *Node : globals())
    Add(Node->Text, Node->Kind == Syntax::Class ? Kind::Class : Kind::Function,
        Node->Span
            .take_until([](char Byte) { return Byte == '{' || Byte == '='; })
            .rtrim());
  for (const BuiltinHelp &Help : BuiltinHelps)
    Add(Help.Name,
        Help.Operands.starts_with("(") ? Kind::Function : Kind::Keyword,
        Help.Meaning);
  for (StringRef Keyword :
       concat<const StringRef>(OtherKeywords, flagNames(~0U)))
    Add(Keyword, Kind::Keyword, "");
  for (const PrimitiveInfo &Primitive : primitives())
    if (Around.empty() || Around[0]->Kind != Syntax::Rule)
      Add(Primitive.Name, Kind::Function,
          "only in the definition of an operation");

  // What is being typed seldom parses, so its names are taken from its text.
  const char *Start = In.File->Text.begin();
  for (const Syntax &Node : In.File->Declarations)
    if (Node.Span.end() < Word.begin())
      Start = Node.Span.end();
  StringRef Last;
  for (StringRef Line : split(StringRef(Start, Word.begin() - Start), '\n'))
    for (Line = Line.split('#').first; !Line.empty();) {
      Line = Line.drop_until(isInName);
      StringRef Name = Line.take_while(isInName);
      Line = Line.drop_front(Name.size());
      if (!Name.empty() && std::exchange(Last, Name) != "rule" &&
          !isDigit(Name[0]) && Name != "_")
        Add(Name, Kind::Variable, "");
    }
  return Items;
}

} // namespace lanefold
