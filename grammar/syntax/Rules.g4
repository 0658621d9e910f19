// The syntax of .rules files. Newlines mean nothing, and every keyword that
// `name` lists is also an ordinary name.
grammar Rules;

file : declaration* EOF;

declaration
  : 'import' STRING ('without' operations)?                          # importDeclaration
  | 'fn' name '(' names? ')' '=' expression                          # functionDeclaration
  | 'class' name '=' operations                                      # classDeclaration
  | 'extend' name '{' binding* '}'                                   # extendDeclaration
  | trait* 'op' name '(' (parameter (',' parameter)*)? ')' '->' type
      family? '{' item* '}'                                          # operationDeclaration
  | policy* 'rule' name header* '{' typed step* '=>' typed '}'       # ruleDeclaration
  ;

trait : 'lanewise' | 'commutative';
policy : 'canonical' | 'preferred' | 'try' | 'tree';
header
  : keyword='for' name 'in' operations ('and' name 'in' operations)*
  | keyword='demanding' name
  ;
family : keyword='for' name 'in' entries ('and' name 'in' entries)*;
entries : '{' expression (',' expression)* ','? '}';
operations : name | '{' names ','? '}';
names : name (',' name)*;
parameter : name ':' type;

item
  : keyword='lane' name '=' expression
  | keyword='value' '=' expression
  | keyword='let' name '=' typed
  | keyword=('poison' | 'traps') 'if' expression
  | keyword=('where' | 'identity') expression
  | keyword=('reads' | 'writes') expression ('if' expression)?
  | binding
  ;

binding
  : keyword='instruction' STRING
  | keyword='builtin' STRING
  | keyword='intrinsic' STRING open='(' arguments? ')' ('[' field=expression ']')?
      ('for' type (',' type)*)? ('needs' feature=STRING)?
  ;

step : keyword='let' name '=' typed | keyword='if' expression;

// The name between length and element must be `x`. A final `?` allows a scalar.
// The longer form is LLVM's `<vscale x 4 x i32>`.
type : '<' expression name (INTEGER name)? element '>' maybe='?'? | element;
element : kind=('integer' | 'floating') name | name ('(' expression ')')?;

typed : expression (':' type)?;
arguments : argument (',' argument)* ','?;
argument : typed (generator | ellipsis='...')?;
generator : 'for' name 'in' expression;

expression
  : primary                                                          # primaryExpression
  | expression '(' arguments? ')'                                    # call
  | expression '[' arguments ']'                                     # subscript
  | name '@' expression                                              # bind
  | sign=('-' | '~') expression                                      # unary
  | expression sign=('*' | '/' | '%') expression                     # binary
  | expression sign=('+' | '-') expression                           # binary
  | expression sign='<<' expression                                  # binary
  | expression sign='&' expression                                   # binary
  | expression sign='^' expression                                   # binary
  | expression sign='|' expression                                   # binary
  | expression sign=('==' | '!=' | '<' | '<=' | '>' | '>=') expression # binary
  | sign='not' expression                                            # unary
  | expression sign='and' expression                                 # binary
  | expression sign='or' expression                                  # binary
  | <assoc=right> expression '?' expression ':' expression           # conditional
  ;

primary
  : name
  | INTEGER
  | FLOAT
  | STRING
  | constant='const' name
  | '(' typed ')'
  | '[' arguments ']'
  ;

name
  : NAME | 'and' | 'or' | 'op' | 'fn' | 'rule' | 'class' | 'extend' | 'import'
  | 'lanewise' | 'commutative' | 'canonical' | 'try' | 'demanding' | 'lane'
  | 'value' | 'poison' | 'traps' | 'where' | 'identity' | 'instruction'
  | 'builtin' | 'intrinsic' | 'needs' | 'integer' | 'floating' | 'preferred'
  | 'without' | 'tree' | 'reads' | 'writes'
  ;

NAME : [a-zA-Z_] [a-zA-Z0-9_]*;
FLOAT : [0-9]+ '.' [0-9]+ ([eE] [+-]? [0-9]+)?;
INTEGER : [0-9]+ | '0x' [0-9a-fA-F]+;
STRING : '"' ~["\r\n]* '"';
COMMENT : '#' ~[\r\n]* -> channel(HIDDEN);
SPACE : [ \t\r\n\f]+ -> skip;
UNEXPECTED : .;
