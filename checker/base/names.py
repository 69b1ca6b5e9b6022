"""What a column or parameter is usually called, in lower case and with _ for punctuation."""

import re

METHOD = re.compile(
    r"(method|model|algo(rithm)?|agent|system|clf|classifier|arch(itecture)?|variant|optimi[sz]er)(s|_name)?"
)
TASK = re.compile(r"(task|data_?set|game|env(ironment)?|benchmark)(s|_name|_id)?")
