"""What the name of a column hints at. The values have the first word, and these settle what they leave open."""

import re


def words(name: str) -> str:
    """A name as lower-case words, less a unit in brackets: "SalePrice ($)" and "sale_price" give "sale price"."""
    bare = re.sub(r"(?<=.)[(\[][^%]*[)\]]$", "", str(name))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare)
    return " ".join(re.findall(r"[^\W_]+|[#%]", spaced.lower()))


class Hint:
    """The names whose `words` match a pattern."""

    def __init__(self, pattern: str) -> None:
        self.pattern = re.compile(pattern)

    def fits(self, name: str) -> bool:
        return self.pattern.fullmatch(words(name)) is not None


# Columns that identify something. The second kind can also be a measurement, as in "no" beside "yes".
ID = Hint(
    r"(?:.* )?(?:id|uuid|zip|zipcode|postcode|phone|fips|ticket)|id .*|rows?|row ?(?:names?|num|number|no)|unnamed \d+"
    r"|(?:serial|sl|s|sr|case|record|sample|subject|patient|customer|order|account|code) (?:no|nr|num|number)"
)
NUMBERING = Hint(r"(?:.* )?(?:#|no|nr|num|number|idx|index|obs|key|rank|case|record|sample|instant)")
CODE = Hint(r"(?:.* )?code|subject|subj|patient|participant")
NAME = Hint(r"(?:.* )?(?:name|title)")

# Columns that are usually x.
X = Hint(r"x ?\d*")
COORDINATE = Hint(r"x|y")
POSITION = Hint(r"(?:.* )?(?:lat|latitude|lon|long|lng|longitude)")
SETTING = Hint(r"(?:.* )?(?:x ?\d*|age|l?dose|conc|concentration|temp|temperature|depth|distance)")
CAUSE = Hint(r"(?:.* )?(?:dose|pop|population)")
TIME = Hint(r"(?:.* )?(?:year|yr|date|month|week|day|time|timestamp|hour|minute|second|quarter)s?|t|mo|hr|decimal")
YEAR = Hint(r"year|yr")
TRAIT = Hint(r"sex|gender|male|female")

# Columns that are usually y.
TARGET = Hint(r"y|(?:.* )?(?:target|label|class|outcome|response)")
CLASSES = Hint(r"(?:.* )?(?:label|class)")
OUTCOME = Hint(
    r"(?:.* )?(?:survived|survival|admit|admitted|default|churn|churned|diagnosis|pass|passed|result|success|died|dead"
    r"|death|disease|event|fraud|spam|approved|purchased?|attrition|cured|vote|fail|failed|failure|responded)"
    r"|status|case"
)
MEASUREMENT = Hint(
    r"(?:.* )?(?:price|sales|value|average|mean|yield|salary|wage|charges|revenue|profit|strength|quality"
    r"|return|mpg|per gallon)"
)

# Columns that say how well another is known.
UNCERTAINTY = Hint(r"(?:.* )?(?:err|error|unc|uncertainty|sd|se|std|stdev|st dev)(?: .*)?")

# Columns of counts.
FREQUENCY = Hint(r"freq|frequency")
COUNT = Hint(r"(?:.* )?(?:freq|frequency|counts?)|n|fr|number|num|total|cases|people|weights")
TRIALS = Hint(
    r"(?:.* )?n?(?:trials|total|tested|exposed|treated|attempts|tries|examined|sown|applicants|at risk|at bats)"
    r"|(?:group |sample |batch )?size|n|m|ni|number|num"
)
SUCCESSES = Hint(
    r"(?:.* )?n?(?:success(?:es)?|yes|killed|dead|deaths|died|cases|events|positives?|hits|made|wins|won|passed|pass"
    r"|correct|affected|infected|respon(?:ded|ders|ses?)|germinated|survived|admitted|accepted|cured|conversions"
    r"|damaged?|defectives?|incidence)|y|r|k"
)
FAILURES = Hint(
    r"(?:.* )?n?(?:fail(?:ed|s|ures?)?|no|alive|survived|survivors|died|dead|controls|negatives?|miss(?:es|ed)|losses"
    r"|lost|wrong|incorrect|unaffected|healthy|rejected)|(?:not|non) .*"
)
SHARE = Hint(r"(?:.* )?(?:%|percent|percentage|pct|share|proportion|prop|fraction|rate)(?: .*)?")
