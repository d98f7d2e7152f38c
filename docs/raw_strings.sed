# For docs/Doxyfile: empties each raw string that lies on one line.
s/R"(.*)"/""/
