/*
 * Doris's SQL and Dremio's, in one grammar.
 *
 * Every choice is settled by a few tokens of lookahead, so the parser runs in SLL mode alone and in linear time. Three
 * things keep it so. Operators stand in flat lists, and OperatorBuilder applies their precedence. Tokenizer marks the
 * parentheses that open a query. And alternatives that start alike share one rule. Where two alternatives take the same
 * text, the first wins.
 */
grammar TarnSql;

// Tokenizer assigns these. Each one after CONCAT is a keyword, spelt as it is named; list it in plainWord or formWord
// too, unless it must be reserved. Looking words up in a table starts faster than a lexer rule for each.
tokens {
    QUERY_OPEN, CONCAT,
    AFTER, COLUMN, MATERIALIZED, MODIFY, RENAME,
    AT, BIN, BRANCH, OF, OVERWRITE, RECOVER, RECYCLE, REF, REFERENCE, REPEATABLE, SNAPSHOT, TAG, VERSION,
    BEGIN, COMMIT, DELETE, MATCHED, MERGE, OPTIMIZE, ROLLBACK, START, WORK,
    DATA, INFILE, LINES, LOAD, TERMINATED,
    BACKENDS, CHARACTER, CHARSET, COLLATE, COLLATION, COLUMNS, CONNECTION, ENGINES, ERRORS, EVENTS, FIELDS, FRONTENDS,
    FUNCTION, GRANT, GRANTS, IDENTIFIED, ISOLATION, KILL, LEVEL, NAMES, PASSWORD, PLUGINS, PRIVILEGES, PROCEDURE,
    PROCESSLIST, QUERY, READ, REVOKE, ROLE, ROLES, STATUS, STORAGE, TRANSACTION, TRIGGERS, USER, WARNINGS, WRITE,
    EXPORT, FORMAT, OUTFILE,
    ADMIN, BACKEND, CANCEL, COLOCATE, DECOMMISSION, DISK, DROPP, POLICY,
    REBALANCE, REPLICA, RESOURCE, RESOURCES, SYSTEM,
    ALIAS, BUILTIN, CACHED, FUNCTIONS, MSCK, PARAMETER, REPAIR, STATS,
    BUILD, DISTRIBUTION, ENABLE, FEATURE,
    ADD, AGGREGATE, ALL, ALTER, ALWAYS, ANALYZE, AND, ANTI, ANY, AS, ASC, ASOF, AUTO, AUTO_INCREMENT, BETWEEN, BINARY,
    BOTH, BROKER, BUCKETS, BY, CASE, CAST, CATALOG, CATALOGS, CLUSTER, COMMENT, CONVERT, COPY, CREATE, CROSS, CUBE,
    CURRENT, DATABASE, DATABASES, DATE, DATEV2, DEFAULT, DESC, DESCRIBE, DISTINCT, DISTRIBUTE, DISTRIBUTED, DIV, DROP,
    DUPLICATE, ELSE, END, ENGINE, ESCAPE, EXCEPT, EXISTS, EXPLAIN, EXTERNAL, EXTRACT, FALSE, FETCH, FILES, FILE_FORMAT,
    FIRST, FOLLOWING, FOR, FORCE, FROM, FULL, GENERATED, GLOBAL, GROUP, GROUPING, HASH, HAVING, IF, IGNORE, IN, INDEX,
    INDEXES, INNER, INSERT, INTERSECT, INTERVAL, INTO, IS, JOIN, KEY, KEYS, LABEL, LAST, LATERAL, LEADING, LEFT, LESS, LIKE,
    LIMIT, LIST, LOCAL, LOCALSORT, LOCATION, MAXVALUE, MID, MINUS, MOD, NATURAL, NEXT, NOT, NULL, NULLS, OFFSET, ON,
    ONLY, OR, ORDER, OUTER, OVER, PARTITION, PARTITIONS, POSITION, PRECEDING, PRECISION, PROPERTIES, QUALIFY, RANDOM,
    RANGE, RECURSIVE, REGEX, REGEXP, REPLACE, RESPECT, RIGHT, RLIKE, ROLLUP, ROUNDROBIN, ROW, ROWS, SCHEMA, SCHEMAS,
    SELECT, SEMI, SEPARATOR, SESSION, SET, SETS, SHOW, SINGLE, SOME, STORE, STRIPED, SUBSTR, SUBSTRING, TABLE, TABLES,
    TABLESAMPLE, TABLET, TABLETS, TBLPROPERTIES, TEMPORARY, THAN, THEN, TIME, TIMESTAMP, TO, TRAILING, TRIM, TRUE, TRUNCATE,
    TRY_CAST, UNBOUNDED, UNION, UNIQUE, UPDATE, USE, USING, VALUES, VARIABLES, VARYING, VERBOSE, VIEW, WHEN, WHERE,
    WITH, WRITER, XOR,
    ASSIGN, BIN_PACK, BRANCHES, EXECUTE, EXPIRE, MANIFESTS, OLDER_THAN, RETAIN_LAST, REWRITE, SNAPSHOTS, TAGS, VACUUM,
    MAX_FILE_SIZE_MB, MIN_FILE_SIZE_MB, MIN_INPUT_FILES, TARGET_FILE_SIZE_MB
}

@lexer::members {
public boolean backslashEscapes = true;

    // What tells the arrow of a JSON path from a lambda's.
    private boolean pathFollows() {
        int next = 1;
        while (Character.isWhitespace(_input.LA(next))) {
            next++;
        }
        return (_input.LA(next) == '\'' || _input.LA(next) == '"') && _input.LA(next + 1) == '\u0024';
    }
}

@parser::members {
protected void rowParsed(ValuesRowContext row) {}
}

singleStatement : statement ';'* EOF ;
singleQuery     : query ';'* EOF ;
singleName      : tableName EOF ;

// Headers of Stream Load
singleExpression : expression EOF ;
loadColumns      : loadColumn (',' loadColumn)* ','? EOF ;
loadColumn       : identifier (EQ expression)? ;

// Statements

statement
    : dataStatement                                                                   # data
    | (EXPLAIN | DESC | DESCRIBE) (ANALYZE | VERBOSE)* dataStatement                  # explain
    | (DESC | DESCRIBE) tableName ALL?                                                # describe
    | recovery                                                                        # recover
    | metastoreStatement                                                              # metastore
    | storageStatement                                                                # storage
    | SHOW showSubject                                                                # show
    | (BEGIN WORK? | START TRANSACTION)                                               # begin
    | (COMMIT | ROLLBACK) WORK?                                                       # endTransaction
    | icebergStatement                                                                # iceberg
    | OPTIMIZE TABLE tableName partitionNames? rewrite                                # optimize
    | EXPORT TABLE tableName partitionNames? (WHERE expression)? TO path=string properties?
        (WITH remote=identifier string? propertyList?)?                               # exportTable
    | USE qualifiedName                                                               # use
    | accountStatement                                                                # account
    | SET setItem (',' setItem)*                                                      # setVariables
    | KILL (CONNECTION | QUERY)? INTEGER                                              # kill
    | CREATE CATALOG ifNotExists? identifier comment? properties?                     # createCatalog
    | DROP CATALOG ifExists? identifier                                               # dropCatalog
    | CREATE (DATABASE | SCHEMA) ifNotExists? qualifiedName properties?               # createDatabase
    | DROP (DATABASE | SCHEMA) ifExists? qualifiedName FORCE?                         # dropDatabase
    | ALTER TABLE tableName alterAction (',' alterAction)*                            # alterTable
    | ALTER (DATABASE | SCHEMA) qualifiedName RENAME identifier                       # renameDatabase
    | CREATE INDEX ifNotExists? identifier ON tableName identifierList
        (USING WORD)? properties? comment?                                            # createIndex
    | BUILD INDEX identifier? ON tableName partitionNames?                            # buildIndex
    | CREATE MATERIALIZED VIEW ifNotExists? identifier AS? query properties?          # createMaterializedView
    | DROP (INDEX | MATERIALIZED VIEW) ifExists? identifier ON tableName              # dropFromTable
    | ALTER TABLE tableName REPLACE (WITH TABLE identifier | partitionNames WITH partitionNames)
        FORCE? properties? FORCE?                                                     # replace
    | TRUNCATE TABLE tableName partitionNames? FORCE?                                 # truncate
    | DROP TABLE ifExists? tableName FORCE?                                           # dropTable
    | CREATE (OR REPLACE)? VIEW ifNotExists? tableName viewDefinition                 # createView
    | ALTER VIEW tableName viewDefinition                                             # alterView
    | ALTER VIEW tableName MODIFY comment                                             # commentView
    | DROP VIEW ifExists? tableName                                                   # dropView
    | LOAD DATA LOCAL? INFILE file=string INTO TABLE tableName partitionNames?
        ((COLUMNS | FIELDS) TERMINATED BY separator=string)? (LINES TERMINATED BY delimiter=string)?
        (IGNORE skipped=INTEGER (LINES | ROWS))? ('(' loadColumn (',' loadColumn)* ')')?
        (SET '(' loadColumn (',' loadColumn)* ')')? properties?                       # loadData
    | COPY INTO tableName version? FROM location=string
        (FILES '(' files+=string (',' files+=string)* ')' | REGEX regex=string)?
        (FILE_FORMAT format=string)? ('(' copyOption (',' copyOption)* ')')?          # copyInto
    ;

dataStatement : with? (insert | insertFiles | update | delete | merge | orderedQuery outfile?) | createTable ;

outfile     : INTO OUTFILE string (FORMAT AS identifier)? properties? ;
insertFiles : INSERT INTO identifier '(' property (',' property)* ')' query ;

insert
    : INSERT (INTO | OVERWRITE TABLE) tableName version? (partitionNames | PARTITION '(' STAR ')')?
        (WITH LABEL label=identifier)? identifierList? hint? query
    ;

recovery
    : RECOVER kind=(DATABASE | TABLE | PARTITION) tableName INTEGER? (AS identifier)? (FROM tableName)?
    | ROLLBACK TABLE tableName TO kind=(SNAPSHOT | TIMESTAMP) constant
    | SHOW CATALOG RECYCLE BIN showFilter
    | DROP CATALOG RECYCLE BIN WHERE constant EQ INTEGER
    ;


update : UPDATE tableName version? tableAlias? SET setting (',' setting)* (FROM relations)?
           (WHERE where=expression)? ;
delete : DELETE FROM tableName version? partitionNames? tableAlias? (USING relations)? (WHERE where=expression)? ;
merge  : MERGE INTO tableName tableAlias? USING source ON on=expression mergeClause+ ;

mergeClause
    : WHEN MATCHED (AND test=expression)? THEN (DELETE | UPDATE SET setting (',' setting)*)
    | WHEN NOT MATCHED (AND test=expression)? THEN INSERT identifierList? VALUES '(' expressions ')'
    ;

setting : columnName EQ expression ;

copyOption : identifier (constant | '(' constant (',' constant)* ')') ;

setItem
    : (NAMES | CHARSET | CHARACTER SET) charset=accountWord (COLLATE collation=accountWord)?
    | scope? TRANSACTION transactionMode (',' transactionMode)*
    | assignment
    ;

transactionMode : ISOLATION LEVEL identifier identifier? | READ (ONLY | WRITE) ;

assignment : (variable | scope? identifier) (EQ | ':=') (word=(ON | ALL) | expression) ;
scope      : GLOBAL | SESSION | LOCAL ;

viewDefinition : ('(' viewColumn (',' viewColumn)* ')')? comment? AS? query ;
viewColumn     : identifier comment? ;

showSubject
    : scope? VARIABLES showFilter                                                     # showVariables
    | FULL? (COLUMNS | FIELDS) (FROM | IN) tableName inDatabase? showFilter           # showColumns
    | TABLE STATUS inDatabase? showFilter                                             # showTableStatus
    | CREATE (DATABASE | SCHEMA) qualifiedName                                        # showCreateDatabase
    | FULL? PROCESSLIST                                                               # showProcessList
    | (FRONTENDS | BACKENDS)                                                          # showNodes
    | ( STORAGE? subject=ENGINES | subject=CHARACTER SET | scope? subject=STATUS
      | subject=(CHARSET | COLLATION | PLUGINS | PRIVILEGES | WARNINGS | ERRORS)
      | FULL? subject=(TRIGGERS | EVENTS) inDatabase? | subject=(PROCEDURE | FUNCTION) STATUS
      ) showFilter                                                                    # showFacts
    | EXPORT inDatabase? showFilter                                                   # showExport
    | CATALOGS showFilter                                                             # showCatalogs
    | (DATABASES | SCHEMAS) ((FROM | IN) identifier)? showFilter                      # showDatabases
    | FULL? TABLES inDatabase? showFilter                                             # showTables
    | TEMPORARY? PARTITIONS FROM tableName showFilter                                 # showPartitions
    | TABLETS FROM tableName partitionNames? showFilter                               # showTablets
    | (INDEX | INDEXES | KEY | KEYS) (FROM | IN) tableName inDatabase?                # showIndexes
    | ALTER TABLE (COLUMN | ROLLUP | MATERIALIZED VIEW) inDatabase? showFilter        # showAlterTable
    | BUILD INDEX inDatabase? showFilter                                              # showBuildIndex
    | CREATE MATERIALIZED VIEW identifier ON tableName                                # showCreateMaterializedView
    | CREATE (TABLE | VIEW) tableName                                                 # showCreate
    ;

inDatabase : (FROM | IN) qualifiedName ;
showFilter : (LIKE string | WHERE expression)? orderBy? limit? ;

// Backends, replicas and tiers

storageStatement
    : (ALTER SYSTEM verb=(ADD | MODIFY | DECOMMISSION | DROP | DROPP) | verb=CANCEL DECOMMISSION)
        BACKEND constant (',' constant)* ((PROPERTIES | SET) propertyList)?           # changeBackends
    | verb=(CREATE | ALTER | DROP) (EXTERNAL? RESOURCE | STORAGE POLICY) (ifNotExists | ifExists)?
        (identifier | STRING) (PROPERTIES propertyList)?                              # changeTier
    | SHOW (RESOURCES | STORAGE POLICY) showFilter                                    # showTiers
    | ALTER TABLE tableName MODIFY PARTITION (identifier | identifierList | '(' STAR ')')
        SET propertyList                                                              # modifyPartitions
    | ALTER COLOCATE GROUP tableName SET propertyList                                 # modifyGroup
    | ADMIN? SHOW REPLICA (STATUS | DISTRIBUTION) FROM tableName partitionNames? showFilter # showReplicas
    | SHOW DATA (FROM tableName)?                                                     # showData
    | ADMIN (REPAIR TABLE tableName partitionNames? | REBALANCE DISK)                 # repairReplicas
    ;

// Users, roles and privileges

accountStatement
    : CREATE USER ifNotExists? userName identified? (DEFAULT ROLE accountWord)? comment?    # createUser
    | ALTER USER ifExists? userName identified? comment?                                    # alterUser
    | SET PASSWORD (FOR userName)? EQ (clear=PASSWORD '(' string ')' | string)              # setPassword
    | DROP USER ifExists? userName                                                          # dropUser
    | CREATE ROLE ifNotExists? accountWord comment?                                         # createRole
    | DROP ROLE ifExists? accountWord                                                       # dropRole
    | (GRANT | REVOKE) granted (',' granted)* (ON grantPart (DOT grantPart)*)?
        (TO | FROM) (ROLE accountWord | userName)                                           # grant
    | SHOW (ALL GRANTS | GRANTS (FOR userName)?)                                            # showGrants
    | SHOW ROLES                                                                            # showRoles
    ;

userName    : accountWord (host=USER_VARIABLE | '(' ')')? ;
identified  : IDENTIFIED BY PASSWORD? string ;
granted     : (accountWord | ALL PRIVILEGES? | SELECT | INSERT | CREATE) identifierList? ;
grantPart   : STAR | identifier ;
accountWord : identifier | STRING ;

// Tables

createTable
    : CREATE (OR REPLACE)? (EXTERNAL | TEMPORARY)? TABLE ifNotExists? tableName
        ( LIKE tableName (WITH ROLLUP rollupNames=identifierList?)?
        | (fields=identifierList | '(' tableElement (',' tableElement)* ','? ')')?
            version? tableClauses lakeClauses (AS? query)?
        )
    ;

tableElement : indexDefinition | columnDefinition ;

columnDefinition
    : identifier type KEY? aggregation=(WORD | REPLACE)? ((GENERATED ALWAYS)? AS '(' generated=expression ')')?
        (NOT? NULL)? (AUTO_INCREMENT ('(' firstValue=INTEGER ')')?)?
        (DEFAULT defaultValue=columnValue)? (ON UPDATE onUpdate=columnValue)? comment?
    ;

columnValue : literal | DOUBLE_QUOTED | function=WORD ('(' INTEGER? ')')? ;

indexDefinition : INDEX ifNotExists? identifier identifierList (USING WORD)? properties? comment? ;

tableClauses
    : (ENGINE EQ engine=identifier)? keys? comment? partitioning? distribution?
        (ROLLUP '(' rollup (',' rollup)* ')')? own=properties? (BROKER broker=properties)?
    ;

keys         : model=(DUPLICATE | UNIQUE | AGGREGATE) KEY columns=identifierList (CLUSTER BY cluster=identifierList)? ;
distribution : DISTRIBUTED BY (HASH identifierList | RANDOM) (BUCKETS (INTEGER | AUTO))? ;
rollup       : identifier columns=identifierList (DUPLICATE KEY duplicateKeys=identifierList)?
                 (FROM origin=identifier)? properties? ;

// Dremio's clause as well as Doris's. Only Doris's has AUTO, a kind or a list of partitions.
partitioning
    : (AUTO | routing=(HASH | ROUNDROBIN | STRIPED))? PARTITION BY kind=(RANGE | LIST)?
        '(' partitionKey (',' partitionKey)* ')' partitionList?
    ;

partitionKey  : identifier ('(' expressions ')')? ;
partitionList : '(' (partition (',' partition)*)? ')' ;

partition
    : ( PARTITION ifNotExists? identifier
        ( VALUES LESS THAN (MAXVALUE | upper=bounds)
        | VALUES '[' lower=bounds ',' upper=bounds ')'
        | (VALUES IN)? '(' listEntry (',' listEntry)* ')'
        )?
      | FROM lower=bounds TO upper=bounds INTERVAL step=INTEGER unit=WORD?
      ) propertyList?
    ;

listEntry : bound | bounds ;
bounds    : '(' bound (',' bound)* ')' ;
bound     : MAXVALUE | constant ;

lakeClauses
    : (DISTRIBUTE BY distribute=identifierList)? (LOCALSORT BY sort=identifierList)?
        (CLUSTER BY cluster=identifierList)? (TBLPROPERTIES propertyList)? (LOCATION string)?
        (STORE AS '(' arguments ')')? (WITH SINGLE WRITER)?
    ;

alterAction
    : ADD TEMPORARY? PARTITIONS? partition distribution? properties?                  # addPartition
    | DROP TEMPORARY? PARTITION ifExists? identifier FORCE?                           # dropPartition
    | icebergAction                                                                   # changeIceberg
    | tableChange                                                                     # changeTable
    | RENAME (PARTITION old=identifier | TO)? fresh=identifier                        # rename
    ;

tableChange
    : ADD COLUMN (columnDefinition columnPlace? | '(' columnDefinition (',' columnDefinition)* ')')
        ((TO | IN) target=identifier)? properties?                                    # addColumns
    | DROP COLUMN identifier (FROM target=identifier)? properties?                    # dropColumn
    | MODIFY (COLUMN identifier)? comment                                             # setComment
    | MODIFY COLUMN columnDefinition columnPlace? (FROM target=identifier)? properties?   # modifyColumn
    | ORDER BY identifierList (FROM target=identifier)? properties?                   # orderColumns
    | RENAME (COLUMN | ROLLUP) identifier TO? identifier                              # renamePart
    | SET propertyList                                                                # setProperties
    | ENABLE FEATURE string (WITH properties)?                                        # enableFeature
    | MODIFY DISTRIBUTION distribution                                                # distribute
    | ADD indexDefinition                                                             # addIndex
    | DROP INDEX ifExists? identifier                                                 # dropIndex
    | ADD ROLLUP rollup (',' rollup)*                                                 # addRollups
    | DROP ROLLUP identifier (',' identifier)*                                        # dropRollups
    ;

columnPlace : FIRST | AFTER identifier ;

// TypeBuilder knows the names.
type
    : identifier (PRECISION | VARYING)?
        ( '(' (STAR | INTEGER (',' INTEGER)*) ')'
        | '(' member (',' member)* ')'
        | LT member (',' member)* GT
        )?
    ;

member   : type | identifier ':'? type comment? ;
castType : type WORD? ;

// Hive's tables, statistics and functions

metastoreStatement
    : MSCK? REPAIR TABLE tableName (action=(ADD | DROP | WORD) PARTITIONS)?           # repairTable
    | ANALYZE (TABLE tableName partitionNames? identifierList? | DATABASE qualifiedName)
        (WITH analyzeOption)* properties?                                             # analyze
    | SHOW COLUMN CACHED? STATS tableName identifierList?
        (partitionNames | (PARTITION | PARTITIONS) '(' STAR ')')?                     # showColumnStats
    | DROP STATS tableName identifierList? partitionNames?                            # dropStats
    | ALTER TABLE tableName MODIFY COLUMN identifier SET STATS propertyList           # setColumnStats
    | CREATE scope? ALIAS FUNCTION ifNotExists? functionSignature
        WITH PARAMETER '(' (identifier (',' identifier)*)? ')' AS expression          # createFunction
    | DROP scope? FUNCTION ifExists? functionSignature                                # dropFunction
    | SHOW CREATE scope? FUNCTION functionSignature inDatabase?                       # showCreateFunction
    | SHOW GLOBAL? FULL? BUILTIN? FUNCTIONS inDatabase? showFilter                    # showFunctions
    ;

analyzeOption     : FULL | WORD ((WORD | ROWS) INTEGER)? ;
functionSignature : qualifiedName ('(' (type (',' type)*)? ')')? ;

// Iceberg tables

// Dremio's statements, which name the table where Dremio names the source.
icebergStatement
    : ( CREATE kind=(BRANCH | TAG) ifNotExists? name=identifier version?
      | DROP kind=(BRANCH | TAG) ifExists? name=identifier FORCE?
      | ALTER kind=(BRANCH | TAG) name=identifier ASSIGN
          (targetKind=(BRANCH | TAG | REF | REFERENCE) target=identifier | targetKind=SNAPSHOT constant)
      | MERGE kind=BRANCH name=identifier (INTO into=identifier)?
      | SHOW (BRANCHES | TAGS)
      ) (IN tableName)?
    | VACUUM TABLE tableName EXPIRE SNAPSHOTS (OLDER_THAN EQ? olderThan=string)? (RETAIN_LAST EQ? retained=INTEGER)?
    ;

// The options' names are keywords, or their list would look like the arguments of a call that ends the condition.
rewrite
    : REWRITE MANIFESTS
    | (REWRITE DATA)? (USING BIN_PACK)? (FOR PARTITIONS expression)? ('(' rewriteOption (',' rewriteOption)* ')')?
    ;
rewriteOption : (TARGET_FILE_SIZE_MB | MIN_FILE_SIZE_MB | MAX_FILE_SIZE_MB | MIN_INPUT_FILES) EQ INTEGER ;

// Doris's, after ALTER TABLE.
icebergAction
    : CREATE (OR REPLACE)? kind=(BRANCH | TAG) ifNotExists? identifier (AS OF VERSION constant)?
    | DROP kind=(BRANCH | TAG) ifExists? identifier
    | EXECUTE identifier propertyList? (WHERE expression)?
    ;

// Queries

query        : with? orderedQuery ;
with         : WITH RECURSIVE? commonTable (',' commonTable)* ;
commonTable  : identifier identifierList? AS nestedQuery ;
orderedQuery : queryTerm (setOperator queryTerm)* orderBy? limit? ;
setOperator  : operator=(UNION | INTERSECT | EXCEPT | MINUS) (ALL | DISTINCT)? ;
queryTerm    : select | VALUES valuesRow (',' valuesRow)* | nestedQuery ;
nestedQuery  : (QUERY_OPEN | OPEN) query ')' ;
subquery     : QUERY_OPEN query ')' ;

valuesRow locals [dev.tarn.syntax.tree.QueryBody.ValuesRow built]
    : '(' (rowValue (',' rowValue)*)? ')' {rowParsed($ctx);}
    ;

// The first three are expressions too; naming them keeps a long list of rows cheap.
rowValue : literal | DOUBLE_QUOTED | DEFAULT | expression ;

select
    : SELECT (DISTINCT | ALL)? selectItem (',' selectItem)* (FROM relations)? (WHERE where=expression)? groupBy?
        (HAVING having=expression)? (QUALIFY qualify=expression)?
    ;

selectItem
    : (identifier DOT)* STAR (starExcept starReplace? | starReplace starExcept?)?
    | expression (AS? (alias | STRING))?
    ;

starExcept  : EXCEPT '(' columnName (',' columnName)* ')' ;
starReplace : REPLACE '(' expression AS? alias (',' expression AS? alias)* ')' ;

groupBy : GROUP BY grouping (',' grouping)* (WITH ROLLUP)? ;

grouping
    : (ROLLUP | CUBE) groupingSet
    | GROUPING SETS '(' groupingSet (',' groupingSet)* ')'
    | expression direction=(ASC | DESC)?
    ;

groupingSet : '(' expressions? ')' ;
orderBy     : ORDER BY sortItem (',' sortItem)* ;
sortItem    : expression (ASC | DESC)? (NULLS (FIRST | LAST))? ;

limit
    : LIMIT offset=(INTEGER | MARKER) ',' count=(INTEGER | MARKER)
    | LIMIT count=(INTEGER | MARKER) (OFFSET offset=(INTEGER | MARKER) (ROW | ROWS)?)?
    | OFFSET offset=(INTEGER | MARKER) (ROW | ROWS)? (LIMIT count=(INTEGER | MARKER) | fetch)?
    | fetch
    ;

fetch : FETCH (FIRST | NEXT) INTEGER? (ROW | ROWS) ONLY ;

relations : relation (',' relation)* ;
relation  : source lateralView* join* ;

join
    : (INNER | CROSS | FULL OUTER? | (LEFT | RIGHT) (OUTER | SEMI | ANTI)?)? JOIN hint? source lateralView* (ON expression | USING identifierList)?
    ;

source
    : tableName version? partitionNames? (TABLET '(' INTEGER (',' INTEGER)* ')')?
        tableAlias? sample? hint?                                                             # table
    | identifier '(' (property (',' property)*)? ')' tableAlias?                              # tableFunction
    | TABLE '(' tableName '(' arguments? ')' ')' tableAlias?                                  # tableCall
    | subquery tableAlias?                                                                    # derived
    | '(' relations ')' tableAlias?                                                           # nestedRelations
    ;

version
    : AT kind=(SNAPSHOT | TIMESTAMP) constant
    | AT kind=(BRANCH | TAG | REF | REFERENCE) identifier
    | kind=USER_VARIABLE '(' identifier ')'
    | FOR kind=(VERSION | TIME) AS OF constant
    ;

partitionNames : TEMPORARY? (PARTITION identifier | (PARTITION | PARTITIONS) identifierList) ;
lateralView    : LATERAL VIEW function=identifier '(' expressions? ')' name=identifier AS columns+=identifier (',' columns+=identifier)* ;
sample         : TABLESAMPLE '(' size=INTEGER (ROWS | unit=WORD) ')' (REPEATABLE seed=INTEGER)? ;
tableAlias     : AS? alias identifierList? ;
hint           : '[' identifier (',' identifier)* ('[' identifier '(' columnName '(' expressions ')' ')' ']')? ']' ;
arguments      : argument (',' argument)* ;
argument       : (identifier '=>')? expression ;

// Expressions

expressions : expression (',' expression)* ;
expression  : condition (connectives+=(AND | XOR | OR) condition)* (THIN_ARROW body=expression)? ;
condition   : (NOT | BANG)* value predicate* ;

predicate
    : IS NOT? truth=(NULL | TRUE | FALSE)
    | IS NOT? DISTINCT FROM value
    | NOT? BETWEEN value AND value
    | NOT? LIKE value (ESCAPE value)?
    | NOT? (REGEXP | RLIKE) value
    | NOT? IN (subquery | '(' expressions ')')
    ;

value
    : operand
        ( operators+=( CONCAT | CARET | STAR | SLASH | PERCENT | MOD | DIV | PLUS | DASH | AMPERSAND | PIPE
                     | EQ | NE | LT | LE | GT | GE | NULL_SAFE_EQ )
          operand
        )*
    ;

operand
    : signs+=(DASH | PLUS | TILDE)* primary selector* (COLLATE collation=(WORD | STRING))?
    | INTERVAL value unit=WORD
    | quantifier=(ANY | SOME | ALL) subquery
    ;

primary
    : token=(NULL | TRUE | FALSE | INTEGER | NUMBER | STRING | HEX | MARKER)          # plainLiteral
    | kind=(DATE | DATEV2 | TIME | TIMESTAMP) string                                  # typedLiteral
    | BINARY (STRING | columnName)                                                    # binary
    | columnName                                                                      # column
    | (database=identifier DOT)? functionName '(' (ALL? STAR | (DISTINCT | ALL)? expressions orderBy?)?
        (SEPARATOR separator=expression | USING charset=identifier)? inside=nullTreatment? ')'
        outside=nullTreatment? window?                                                # call
    | '(' expressions ')'                                                             # parenthesized
    | subquery                                                                        # scalarSubquery
    | EXISTS nestedQuery                                                              # exists
    | CASE subject=expression? branch+ (ELSE otherwise=expression)? END               # choice
    | (CAST | TRY_CAST) '(' expression AS castType ')'                                # cast
    | CONVERT '(' expression (',' castType | USING identifier) ')'                    # convert
    | EXTRACT '(' identifier FROM expression ')'                                      # extract
    | INTERVAL '(' expression ',' expressions ')'                                     # bucket
    | POSITION '(' value (IN | ',') expressions ')'                                   # position
    | (SUBSTRING | SUBSTR | MID) '(' expression ((FROM | FOR | ',') expression)* ')'  # substring
    | TRIM '(' ( side=(BOTH | LEADING | TRAILING) expression? FROM expression
               | expression ((FROM | ',') expression)? ) ')'                          # trim
    | '[' expressions? ']'                                                            # array
    | '{' (entry (',' entry)*)? '}'                                                   # braces
    | variable                                                                        # variableValue
    ;

selector      : '[' value (':' value?)? ']' | DOT identifier | (PATH_ARROW | TEXT_ARROW) path=(STRING | DOUBLE_QUOTED) ;
entry         : expression (':' expression)? ;
branch        : WHEN expression THEN expression ;
nullTreatment : (IGNORE | RESPECT) NULLS ;
window        : OVER '(' (PARTITION BY expressions)? orderBy? frame? ')' ;
frame         : (ROWS | RANGE) (frameBound | BETWEEN frameBound AND frameBound) ;
frameBound    : CURRENT ROW | (UNBOUNDED | value) (PRECEDING | FOLLOWING) ;
variable      : SYSTEM_VARIABLE | USER_VARIABLE ;

// Names and constants

ifExists     : IF EXISTS ;
ifNotExists  : IF NOT EXISTS ;
comment      : COMMENT string ;
properties   : PROPERTIES propertyList ;
propertyList : '(' (property (',' property)* ','?)? ')' ;
property     : propertyText EQ propertyText ;
propertyText : constant | identifier ;

literal  : DASH? token=(INTEGER | NUMBER) | token=(NULL | TRUE | FALSE | STRING | HEX | MARKER) ;
constant : DASH? token=(INTEGER | NUMBER) | token=(NULL | TRUE | FALSE | STRING | DOUBLE_QUOTED) ;
string   : STRING | DOUBLE_QUOTED ;

tableName      : qualifiedName ;
columnName     : qualifiedName ;
qualifiedName  : identifier (DOT identifier)* ;
identifierList : '(' identifier (',' identifier)* ')' ;
alias          : identifier ;
identifier     : WORD | BACKQUOTED | DOUBLE_QUOTED | plainWord | formWord ;
functionName   : WORD | BACKQUOTED | plainWord | LEFT | RIGHT | MOD | LIKE | REGEXP | INSERT | XOR ;

// Keywords that are names too, but open a form of their own when a parenthesis follows.
formWord
    : BINARY | CAST | CONVERT | CUBE | EXTRACT | MID | POSITION | ROLLUP | SUBSTR | SUBSTRING | TRIM | TRY_CAST
    ;

// Keywords that are names too.
plainWord
    : ADD | AGGREGATE | ALTER | ALWAYS | ANALYZE | ANY | AUTO | AUTO_INCREMENT | BROKER | BUCKETS | CATALOG | CATALOGS
    | AFTER | BUILD | COLUMN | DISTRIBUTION | ENABLE | FEATURE | MATERIALIZED | MODIFY | RENAME
    | ASSIGN | BIN_PACK | BRANCHES | EXECUTE | EXPIRE | MANIFESTS
    | OLDER_THAN | RETAIN_LAST | REWRITE | SNAPSHOTS | TAGS | VACUUM
    | MAX_FILE_SIZE_MB | MIN_FILE_SIZE_MB | MIN_INPUT_FILES | TARGET_FILE_SIZE_MB
    | AT | BIN | BRANCH | OF | OVERWRITE | RECOVER | RECYCLE | REF | REFERENCE | REPEATABLE | SNAPSHOT | TAG | VERSION
    | EXPORT | FORMAT | OUTFILE
    | ADMIN | BACKEND | CANCEL | COLOCATE | DECOMMISSION | DISK | DROPP | POLICY
    | REBALANCE | REPLICA | RESOURCE | RESOURCES | SYSTEM
    | ALIAS | BUILTIN | CACHED | FUNCTIONS | MSCK | PARAMETER | REPAIR | STATS
    | BEGIN | COMMIT | DELETE | MATCHED | MERGE | OPTIMIZE | ROLLBACK | START | WORK
    | DATA | INFILE | LINES | LOAD | TERMINATED
    | BACKENDS | CHARACTER | CHARSET | COLLATE | COLLATION | COLUMNS | CONNECTION | ENGINES | ERRORS | EVENTS | FIELDS
    | FRONTENDS | FUNCTION | GRANT | GRANTS | IDENTIFIED | ISOLATION | KILL | LEVEL | NAMES | PASSWORD | PLUGINS
    | PRIVILEGES | PROCEDURE | PROCESSLIST | QUERY | READ | REVOKE | ROLE | ROLES | STATUS | STORAGE | TRANSACTION
    | TRIGGERS | USER | WARNINGS | WRITE
    | CLUSTER | COMMENT | COPY | CURRENT | DATABASE | DATABASES | DATE | DATEV2 | DEFAULT | DESCRIBE | DISTRIBUTE
    | DISTRIBUTED | DROP | DUPLICATE | END | ENGINE | ESCAPE | EXPLAIN | EXTERNAL | FETCH | FILES | FILE_FORMAT
    | FIRST | FOLLOWING | FORCE | GENERATED | GLOBAL | GROUPING | HASH | IF | IGNORE | INDEX | INDEXES | KEY | KEYS
    | LABEL | LAST | LESS | LIST | LOCAL | LOCALSORT | LOCATION | MAXVALUE | NEXT | NULLS | OFFSET | ONLY | OVER
    | PARTITIONS | PRECEDING | PRECISION | PROPERTIES | RANDOM | RANGE | RECURSIVE | REGEX | REPLACE | RESPECT
    | ROUNDROBIN | ROW | ROWS | SCHEMA | SCHEMAS | SEPARATOR | SESSION | SET | SETS | SHOW | SINGLE | SOME | STORE
    | STRIPED | TABLES | TABLET | TABLETS | TBLPROPERTIES | TEMPORARY | THAN | TIME | TIMESTAMP | TO | TRUNCATE
    | UNBOUNDED | UNIQUE | UPDATE | USE | VARIABLES | VARYING | VERBOSE | VIEW | WRITER
    ;

// Tokens

OPEN         : '(' ;
CLOSE        : ')' ;
SEMICOLON    : ';' ;
DOT          : '.' ;
EQ           : '=' | '==' ;
NE           : '<>' | '!=' ;
LT           : '<' ;
LE           : '<=' | '!>' ;
GT           : '>' ;
GE           : '>=' | '!<' ;
NULL_SAFE_EQ : '<=>' ;
PLUS         : '+' ;
DASH         : '-' ;
STAR         : '*' ;
SLASH        : '/' ;
PERCENT      : '%' ;
CARET        : '^' ;
TILDE        : '~' ;
BANG         : '!' ;
AMPERSAND    : '&' ;
AMPERSANDS   : '&&' ;
PIPE         : '|' ;
PIPES        : '||' ;
PATH_ARROW : '->' {pathFollows()}? ;
TEXT_ARROW : '->>' ;
THIN_ARROW : '->' ;

STRING        : '\'' (~['\\] | '\'\'' | BACKSLASH)* '\'' ;
DOUBLE_QUOTED : '"' (~["\\] | '""' | BACKSLASH)* '"' ;
BACKQUOTED    : '`' (~'`' | '``')* '`' ;
HEX           : [xX] ('\'' [0-9a-fA-F]* '\'' | '"' [0-9a-fA-F]* '"') ;
INTEGER       : DIGIT+ ;
NUMBER        : (DIGIT+ '.' DIGIT* | '.' DIGIT+) EXPONENT? | DIGIT+ EXPONENT ;
WORD          : NAME ;

// The end of sales.2024_q1, which would otherwise start with the number .2024.
DOT_WORD : '.' DIGIT+ LETTER (LETTER | DIGIT)* ;

SYSTEM_VARIABLE : '@@' (NAME '.')? (NAME | BACKQUOTED) ;
USER_VARIABLE   : '@' (NAME | BACKQUOTED | STRING | DOUBLE_QUOTED) ;

// Hints are comments.
BLOCK_COMMENT    : '/*' .*? '*/' -> skip ;
LINE_COMMENT     : ('--' | '#') ~[\r\n]* -> skip ;
BLANK            : [\p{White_Space}\uFEFF]+ -> skip ;
UNCLOSED_COMMENT : '/*' ;
MARKER           : '?' ;
STRAY            : . ;

fragment BACKSLASH : '\\' ({backslashEscapes}? . | {!backslashEscapes}?) ;
fragment EXPONENT  : [eE] [+-]? DIGIT+ ;
fragment NAME      : (LETTER | DIGIT)+ ;
fragment DIGIT     : [0-9] ;
fragment LETTER    : [a-zA-Z_$] | ~[\u0000-\u007F\p{White_Space}\uFEFF\u2018\u2019\u201C\u201D] ;
