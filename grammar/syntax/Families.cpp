#include "grammar/syntax/Families.h"

#include "grammar/syntax/Diagnostics.h"
#include "grammar/syntax/Limits.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanefold {
namespace {

size_t sizeOf(const Syntax &Tree) {
  size_t Size = 1;
  for (const Syntax &Child : Tree.Children)
    Size += sizeOf(Child);
  return Size;
}

/// Makes one member: the family, with each variable replaced by its entry.
class Substitution {
public:
  Substitution(const Syntax &Header, size_t Member,
               std::deque<std::string> &Strings, size_t &PartsLeft)
      : Header(Header), Member(Member), Strings(Strings), PartsLeft(PartsLeft) {
  }

  Syntax operation(const Syntax &Family) {
    Syntax Made = copy(Family);
    if (const Syntax *Name = entry(Family.Text)) {
      if (Name->Kind != Syntax::Name)
        fail(Name->Span, "expected the name of an operation");
      Made.Text = Name->Text;
    }
    return Made;
  }

private:
  const Syntax *entry(StringRef Variable) const {
    for (size_t Position = 0; Position < Header.Children.size(); Position += 2)
      if (Header[Position].Text == Variable)
        return &Header[Position + 1][Member];
    return nullptr;
  }

  Syntax copy(const Syntax &Tree) {
    const Syntax *Entry =
        Tree.Kind == Syntax::Name ? entry(Tree.Text) : nullptr;
    size_t Parts = Entry ? sizeOf(*Entry) : 1;
    if (Parts > PartsLeft)
      fail(Header.Span, "the families in this file expand to more than " +
                            Twine(limits::FamilyNodes) + " parts");
    PartsLeft -= Parts;
    if (Entry)
      return *Entry;
    Syntax Made{Tree.Kind,
                Tree.Kind == Syntax::String ? filledIn(Tree.Text) : Tree.Text,
                Tree.Span,
                {}};
    Made.Children.reserve(Tree.Children.size());
    for (const Syntax &Child : Tree.Children)
      if (&Child != &Header)
        Made.Children.push_back(copy(Child));
    return Made;
  }

  /// LLVM's names have dots where ours have underscores.
  StringRef filledIn(StringRef Text) {
    if (!Text.contains('{'))
      return Text;
    std::string &Whole = Strings.emplace_back();
    while (Text.contains('{')) {
      auto [Before, Rest] = Text.split('{');
      auto [Variable, After] = Rest.split('}');
      const Syntax *Entry = entry(Variable);
      if (!Entry || !Rest.contains('}'))
        fail(Variable, "expected a variable of the 'for' between '{' and '}'");
      if (Whole.size() + Entry->Span.size() > limits::TokenBytes)
        fail(Variable, "with this, the string is longer than " +
                           Twine(limits::TokenBytes) + " bytes");
      std::string Dotted = Entry->Span.str();
      replace(Dotted, '_', '.');
      Whole += Before.str() + Dotted;
      Text = After;
    }
    return Whole += Text;
  }

  const Syntax &Header;
  size_t Member;
  std::deque<std::string> &Strings;
  size_t &PartsLeft;
};

size_t memberCount(const Syntax &Header) {
  size_t Count = Header[1].Children.size();
  for (size_t Position = 2; Position < Header.Children.size(); Position += 2) {
    StringRef Variable = Header[Position].Text;
    for (size_t Earlier = 0; Earlier < Position; Earlier += 2)
      if (Header[Earlier].Text == Variable)
        fail(Variable, "'" + Variable + "' already has a 'for'");
    if (const Syntax &Set = Header[Position + 1]; Set.Children.size() != Count)
      fail(Set.Span, "'" + Header[0].Text + "' and '" + Variable +
                         "' go in step, but have " + Twine(Count) + " and " +
                         Twine(Set.Children.size()) + " entries");
  }
  return Count;
}

} // namespace

std::vector<Syntax> expandFamilies(std::vector<Syntax> Declarations,
                                   std::deque<std::string> &Strings,
                                   Diagnostics &Errors) {
  std::vector<Syntax> All;
  size_t PartsLeft = limits::FamilyNodes;
  for (Syntax &Declared : Declarations) {
    auto Header = find_if(Declared.Children, [](const Syntax &Part) {
      return Part.Kind == Syntax::Header;
    });
    if (Declared.Kind != Syntax::Operation ||
        Header == Declared.Children.end()) {
      All.push_back(std::move(Declared));
      continue;
    }
    size_t First = All.size();
    try {
      for (size_t Member = 0, Count = memberCount(*Header); Member < Count;
           ++Member)
        All.push_back(Substitution(*Header, Member, Strings, PartsLeft)
                          .operation(Declared));
    } catch (const InputError &Error) {
      Errors.error(Error.Where, Error.Message);
      All.resize(First);
    }
  }
  return All;
}

} // namespace lanefold
