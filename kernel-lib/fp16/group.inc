// The reduction and scans by OPERATION, under the names that GROUP gives them.
IMPORTED float GROUP(reduce)(float x);
BUILTIN half GROUP(reduce)(half x) { return to_half(GROUP(reduce)(to_float(x))); }

IMPORTED float GROUP(scan_inclusive)(float x);
BUILTIN half GROUP(scan_inclusive)(half x) { return to_half(GROUP(scan_inclusive)(to_float(x))); }

IMPORTED float GROUP(scan_exclusive)(float x);
BUILTIN half GROUP(scan_exclusive)(half x) { return to_half(GROUP(scan_exclusive)(to_float(x))); }
