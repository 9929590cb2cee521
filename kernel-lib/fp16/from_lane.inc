// A FUNCTION that fetches a value from another lane.
IMPORTED float FUNCTION(float x, uint lane);
BUILTIN half FUNCTION(half x, uint lane) { return to_half(FUNCTION(to_float(x), lane)); }
