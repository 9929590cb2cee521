// Written by utils/coefficients.sollya.
// Polynomials have their lowest power first. Each interpolates the named function at the Chebyshev
// nodes of its interval, and is followed by its absolute error. z stands for x^2.
#ifndef DEMICL_MATH_COEFFICIENTS_H
#define DEMICL_MATH_COEFFICIENTS_H
// clang-format off

// ---- Constants, as sums ----
// ln 2
static constant double ln_2[] = {
    0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56,
};
// ln 2, with a first piece of 42 bits
static constant double ln_2_pieces[] = {
    0x1.62e42fefa38p-1, 0x1.ef35793c7673p-45,
};
// ln 10
static constant double ln_10[] = {
    0x1.26bb1bbb55516p1, -0x1.f48ad494ea3e9p-53,
};
// 1 / ln 2
static constant double log2_e[] = {
    0x1.71547652b82fep0, 0x1.777d0ffda0d24p-56,
};
// 1 / ln 10
static constant double log10_e[] = {
    0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57,
};
// pi
static constant double half_turn[] = {
    0x1.921fb54442d18p1, 0x1.1a62633145c07p-53,
};
// 1 / pi
static constant double radian[] = {
    0x1.45f306dc9c883p-2, -0x1.6b01ec5417056p-56,
};
// 1 / pi, with a first piece of 29 bits that is rounded down
static constant double radian_pieces[] = {
    0x1.45f306dp-2, 0x1.9391054a7f09dp-31,
};
// For each j below 16: 1 / pi in three pieces, less the bits that give whole turns with a float
// from 2^(8j + 1) on
static constant double huge_radian_first[] = {
    0x1.45f306ep-2, 0x1.45f306ep-2, 0x1.45f306ep-2, 0x1.45f306ep-2,
    0x1.f306dcap-10, 0x1.06dc9c9p-18, 0x1.b939105p-27, 0x1.391054ap-35,
    0x1.1054a7fp-43, 0x1.529fc27p-53, 0x1.4fe13acp-60, 0x1.f84eafap-66,
    0x1.3abe8fbp-76, 0x1.5f47d4dp-83, 0x1.a3ea69cp-90, 0x1.ea69bb8p-98,
};
static constant double huge_radian_second[] = {
    -0x1.b1bbeadp-33, -0x1.b1bbeadp-33, -0x1.b1bbeadp-33, -0x1.b1bbeadp-33,
    -0x1.bbead6p-41, -0x1.f56b01fp-48, 0x1.29fc275p-57, 0x1.fc2757dp-65,
    0x1.3abe8fbp-76, 0x1.5f47d4dp-83, -0x1.7056591p-92, 0x1.f534ddcp-97,
    -0x1.96447e5p-106, 0x1.bb81b6cp-114, -0x1.1f924ebp-120, 0x1.b6c52b3p-130,
};
static constant double huge_radian_third[] = {
    -0x1.80f62a0b82b2dp-63, -0x1.80f62a0b82b2dp-63, -0x1.80f62a0b82b2dp-63, -0x1.80f62a0b82b2dp-63,
    -0x1.ec54170565912p-72, 0x1.d5f47d4d37703p-79, 0x1.f47d4d377036ep-87, 0x1.f534ddc0db629p-97,
    -0x1.96447e493ad4dp-106, 0x1.bb81b6c52b328p-114, -0x1.f924eb53361dep-124, 0x1.b6c52b3278872p-130,
    0x1.b14acc9e21c82p-136, 0x1.4acc9e21c821p-144, -0x1.4cd8778df7c03p-150, 0x1.3c439041fe516p-161,
};
// ln pi
static constant double ln_pi[] = {
    0x1.250d048e7a1bdp0, 0x1.7abf2ad8d5088p-57,
};
// ln(2 pi) / 2 - 1/2
static constant double stirling_offset[] = {
    0x1.acfe390c97d69p-2, 0x1.3494bc9001442p-56,
};
// The bits of 2 / pi, after 64 zeros
static constant ulong right_angle_bits[] = {
    0U, 11743562013128004905U, 18169587780923219392U, 15808362127397457985U,
    18325537948574664033U, 13196794004601950944U, 452944820249399836U, 18311050168422213438U,
    16754012890938950788U, 16833452818741296705U, 4148332274289687028U, 11278244420634880059U,
    2303758334597371919U, 17235013589178936607U, 7869616827067468215U, 5712322887342352941U,
    8441921394348257659U, 4397547296490951402U, 7780917995555872008U, 6197850593633725355U,
    17352294737506481693U, 12241788059513133832U,
};
// For each zero of lgamma above -10: three pieces of it, two of the slope, and half the curvature
static constant double lgamma_zeros[] = {
    -0x1.3a7fc9600f86cp1, -0x1.55f64f98af8dp-55, -0x1.c4b0cd201366ap-110, 0x1.83fe966af535fp0,
    -0x1.775909a36a6a4p-55, 0x1.36eebb002f55dp2, -0x1.5fb410a1bd901p1, 0x1.a19a96d2e6f85p-54,
    0x1.140b4ff4b7d6p-108, -0x1.ea12da904b18cp0, -0x1.220130f99b2cfp-54, 0x1.3267f3c265a52p3,
    -0x1.9260dbc9e59afp1, -0x1.f717cd335a7b3p-53, -0x1.d32a2a65bfd63p-107, 0x1.f20a65f2fac55p2,
    -0x1.1d258e4b0be84p-53, 0x1.9d4d2977150efp4, -0x1.fa471547c2fe5p1, -0x1.70d4561291237p-56,
    0x1.9e6fadbbc171ap-111, -0x1.4b99d966c5647p4, 0x1.9cba2450afff3p-50, 0x1.f76deae0436bep7,
    -0x1.0284e78599581p2, 0x1.e78c1e9e43cfep-53, -0x1.2ac17bfd6be92p-108, 0x1.aca5cf4921642p4,
    0x1.a46a2e0d8fe1p-51, 0x1.44415cd813f8ep8, -0x1.3f7577a6eeafdp2, 0x1.5de5eab7f12cfp-53,
    -0x1.4075f5e0494a2p-110, -0x1.d224a3ef9e41fp6, -0x1.9be272a13babcp-48, 0x1.b533c678a3956p12,
    -0x1.4086a57f0b6d9p2, -0x1.95262b72ca9cap-55, -0x1.bd98d5e0861aap-109, 0x1.ed72e0829ae02p6,
    -0x1.fdc1859aea473p-50, 0x1.cecc32ec22f9bp12, -0x1.7fe92f591f40dp2, -0x1.7dd4ed62cbd32p-52,
    0x1.2071c071a2146p-108, -0x1.661f6a43a5e12p9, -0x1.0c437b83bc0e6p-45, 0x1.f79dcb794f26fp17,
    -0x1.8016b25897c8dp2, 0x1.27e0f49a4ba72p-54, -0x1.72e1ab15a4d03p-110, 0x1.69de49e3af2aap9,
    0x1.954b690943b33p-47, 0x1.fce23484cfd1p17, -0x1.bffcbf76b86fp2, 0x1.853b29347b806p-57,
    -0x1.0fa018051dd41p-111, -0x1.3abf7a5cea91bp12, -0x1.8257b8abd0511p-42, 0x1.8349a2550422dp23,
    -0x1.c0033fdedfe1fp2, 0x1.20bb7d2324678p-52, 0x1.f5536678d69d3p-106, 0x1.3b407aa387bd1p12,
    0x1.da1e57343b1efp-43, 0x1.83e85daafbad6p23, -0x1.ffff97f8159cfp2, -0x1.e54f415a91586p-55,
    -0x1.53a5d106f9a3ep-109, -0x1.3af76fe4c2fabp15, -0x1.7cc92f0b996a5p-40, 0x1.838e76caaf123p29,
    -0x1.000034028b3f9p3, -0x1.f60cb3cec1cedp-52, 0x1.ea26620d6b1cap-106, 0x1.3b088fed67718p15,
    -0x1.505613ba29a31p-39, 0x1.83a3893550edcp29, -0x1.1ffffa3884bdp3, -0x1.ff90c9d2ae925p-53,
    0x1.30c0efef78c04p-107, -0x1.625edfc63db2fp18, 0x1.da7fc3ed69467p-37, 0x1.ea8c150480a7ap35,
    -0x1.200005c7768fbp3, -0x1.b5b610ffb70d4p-54, -0x1.deb7ad09ec5eap-108, 0x1.626120391944p18,
    0x1.7d5e8272cda81p-38, 0x1.ea8f32fb7f586p35, -0x1.3fffff6c0d7cp3, 0x1.197cea8c42d7dp-51,
    0x1.7072c5a292198p-105, -0x1.baf7da5f3795dp21, -0x1.16a79518c8122p-33, 0x1.7f3e8791fa0d2p42,
};

// ---- For the estimates of float functions ----
// 2^x, x in [-0.5, 0.5]: 2^-40
static constant double rough_exp2_terms[] = {
    0x1p0, 0x1.62e42fef84cfp-1, 0x1.ebfbdff823cedp-3, 0x1.c6b08dd6fd234p-5,
    0x1.3b2ab7181b755p-7, 0x1.5d8745a728441p-10, 0x1.4308ac85aa947p-13, 0x1.00dc4a532fb8ep-16,
    0x1.63d136366db24p-20,
};
// (2^x - 1) / x, x in [-0.5, 0.5]: 2^-44
static constant double rough_exp2m1_terms[] = {
    0x1.62e42fefa39efp-1, 0x1.ebfbdff823cedp-3, 0x1.c6b08d7047e52p-5, 0x1.3b2ab7181b755p-7,
    0x1.5d87fe86fe88ep-10, 0x1.4308ac85aa947p-13, 0x1.ffcb9515a8016p-17, 0x1.63d136366db24p-20,
    0x1.b63880a30e9ffp-24,
};
// sinh(x ln 2) / x, z in [0, 0.25]: 2^-50
static constant double rough_sinh_terms[] = {
    0x1.62e42fefa39f7p-1, 0x1.c6b08d7044119p-5, 0x1.5d87fe908f88ap-10, 0x1.ffcb76789860fp-17,
    0x1.b6571de2f2351p-24,
};
// cosh(x ln 2), z in [0, 0.25]: 2^-46
static constant double rough_cosh_terms[] = {
    0x1.000000000003dp0, 0x1.ebfbdff8149f2p-3, 0x1.3b2ab72b175eep-7, 0x1.43088e257f341p-13,
    0x1.63ef969a64d3cp-20,
};
// The d of the next polynomial
static constant double rough_tanh_addend[] = {
    0x1.5dc5248b42525p6,
};
// x (z + d) / tanh(x ln 2 / 2), z in [0, 0.25]: 2^-34
static constant double rough_tanh_terms[] = {
    0x1.f89c90069c365p7, 0x1.9f96b3fb1cde2p3, 0x1.1bb94ac0d3d3bp-5,
};
// 2 atanh(x) / (x ln 2), z in [0, 0.0295]: 2^-43
static constant double rough_log2_terms[] = {
    0x1.71547652b825p1, 0x1.ec709dc53e5b7p-1, 0x1.2776c2906b728p-1, 0x1.a61a3171a430cp-2,
    0x1.4794d984b97a8p-2, 0x1.21b8ad9ff3e29p-2,
};
// 2 atanh(x) / (x ln 2), z in [0, 0.0295]: 2^-50
static constant double fine_log2_terms[] = {
    0x1.71547652b82ffp1, 0x1.ec709dc39c97fp-1, 0x1.2776c516b5dd9p-1, 0x1.a6175665d7fbep-2,
    0x1.484fb151f36a7p-2, 0x1.0bb709d0124a9p-2, 0x1.f196c19e3f68fp-3,
};
// sin(pi x) / x, z in [0, 0.2501]: 2^-42
static constant double rough_sinpi_terms[] = {
    0x1.921fb54442bb3p1, -0x1.4abbce624acf2p2, 0x1.466bc66ecf7a3p1, -0x1.32d2c9b1849b6p-1,
    0x1.50770f11216d2p-4, -0x1.e29b6cdec0663p-8, 0x1.d538c2c674ddp-12,
};
// sin(pi x) / x, z in [0, 0.0626]: 2^-46
static constant double rough_near_sinpi_terms[] = {
    0x1.921fb54442cfap1, -0x1.4abbce625799ep2, 0x1.466bc67119cb4p1, -0x1.32d2c63c8a35dp-1,
    0x1.5071c91111336p-4, -0x1.dd522e2290631p-8,
};
// cos(pi x), z in [0, 0.0626]: 2^-44
static constant double rough_near_cospi_terms[] = {
    0x1.ffffffffffe06p-1, -0x1.3bd3cc9bd29f4p2, 0x1.03c1f074c9c95p2, -0x1.55d3ba1f3d25cp0,
    0x1.e1e7c20095cecp-3, -0x1.a0ebad7969209p-6,
};
// sin(pi x) / x, z in [0, 0.2534]: 2^-48
static constant double fine_sinpi_terms[] = {
    0x1.921fb54442d18p1, -0x1.4abbce625be4cp2, 0x1.466bc67759549p1, -0x1.32d2cce4d6d32p-1,
    0x1.5078338b679acp-4, -0x1.e3069dac62674p-8, 0x1.e8b39653eda7dp-12, -0x1.64073aac0b2d1p-16,
};
// The a and b of the next polynomial
static constant double rough_tanpi_factor[] = {
    0x1.438f9b43940ddp2, -0x1.836dc70cad69bp2,
};
// x (z^2 + b z + a) / tan(pi x), z in [0, 0.0626]: 2^-41
static constant double rough_tanpi_terms[] = {
    0x1.9bf87a195effbp0, -0x1.ce279886dc959p2, 0x1.96498dc5533f2p1, -0x1.3420347f9e4f8p-3,
};
// asin(x) / x, z in [0, 0.25]: 2^-43
static constant double rough_asin_terms[] = {
    0x1.ffffffffffe37p-1, 0x1.55555556ba261p-3, 0x1.333331c54a5c9p-4, 0x1.6db76c4073936p-5,
    0x1.f1aa2e3259ba2p-6, 0x1.703109f1e31b1p-6, 0x1.0de3abdd2358ep-6, 0x1.315f91ce454b4p-6,
    -0x1.76633841944a1p-9, 0x1.05af6a78bec66p-5,
};
// atan(x) / x, z in [0, 1]: 2^-41
static constant double rough_atan_terms[] = {
    0x1.ffffffffff5ccp-1, -0x1.5555555316212p-2, 0x1.999998469d323p-3, -0x1.24922161af34dp-3,
    0x1.c717834559cfep-4, -0x1.742d65ac65c77p-4, 0x1.39e23d1599a8ep-4, -0x1.0bb9539dc5436p-4,
    0x1.bf2393efe8459p-5, -0x1.5ab9279e2b201p-5, 0x1.d17abe7889664p-6, -0x1.f323674b044a5p-7,
    0x1.850bdf56a80b6p-8, -0x1.807a77421f2f7p-10, 0x1.657b3ba0095aep-13,
};
// erf(x) / x, in z - 8, x in [0, 3.92]: 2^-43
static constant double rough_erf_terms[] = {
    0x1.6a040781a4667p-2, -0x1.69a0ccda44ce8p-6, 0x1.0dabaf0688e48p-9, -0x1.b92e95bc9bdf5p-13,
    0x1.717efc4c68e1bp-16, -0x1.3215d94092105p-19, 0x1.ea97f7af85527p-23, -0x1.76e856ce895c2p-26,
    0x1.0ed4eef3767fap-29, -0x1.7035c0b59cf2ap-33, 0x1.d63a7bac27187p-37, -0x1.19fb56f47713dp-40,
    0x1.3defef72dfcdcp-44, -0x1.523da48700053p-48, 0x1.5428eab80b869p-52, -0x1.3f09b3bd196b3p-56,
    0x1.193c58451c05ap-60, -0x1.024c7260ccfc3p-64, 0x1.cae1d79abbbf5p-69, -0x1.e0dc3e00052bcp-74,
    0x1.979a3a7e5a048p-79, -0x1.1af48ee330331p-81, 0x1.0109e76c5964dp-85,
};
// (x + 3) e^z erfc(x), in u = (x - 3) / (x + 3), x in [0, 10.1]: 2^-42
static constant double rough_erfc_terms[] = {
    0x1.12f21ddd9f5b4p0, -0x1.c44c471bae864p-1, 0x1.2e326945e4c45p-1, -0x1.3deb213eb6fc2p-2,
    0x1.e995f115f0e04p-4, -0x1.b78997ab24f98p-6, -0x1.3dd3efaaea06bp-10, 0x1.8daf72035db0dp-9,
    -0x1.1f75c53acae6dp-11, -0x1.226a0311c4bf8p-12, 0x1.c24fe068b7db1p-14, 0x1.02a142232af6ep-15,
    -0x1.1948df896fde3p-16, -0x1.5362a7f162b52p-18, 0x1.d1f971f24c496p-20, 0x1.75a3d9395a6b5p-21,
};
// x times the rest of Stirling's formula, in 1 / z, x from 4: 2^-47
static constant double rough_stirling_terms[] = {
    0x1.55555555553fbp-4, -0x1.6c16c15b78543p-9, 0x1.a019be1b9eb96p-11, -0x1.37f9622441711p-11,
    0x1.b46315d28db73p-11, -0x1.b675c748e9c45p-10, 0x1.76ed6b779e8f6p-9,
};

// ---- For the guesses of float functions ----
// ln 2
static constant float guess_ln_2[] = {
    0x1.62e43p-1f, -0x1.05c61p-29f,
};
// ln 10
static constant float guess_ln_10[] = {
    0x1.26bb1cp1f, -0x1.12aabap-25f,
};
// 1 / ln 2
static constant float guess_log2_e[] = {
    0x1.715476p0f, 0x1.4ae0cp-26f,
};
// 1 / ln 10
static constant float guess_log10_e[] = {
    0x1.bcb7b2p-2f, -0x1.5b235ep-27f,
};
// 1 / pi
static constant float guess_radian[] = {
    0x1.45f306p-2f, 0x1.b9391p-27f,
};
// The x for which e^x and 10^x are 2^(1/16), and the natural logarithm of what that misses
static constant float guess_exp_step[] = {
    0x1.62e43p-5f, -0x1.05c61p-33f,
};
static constant float guess_exp10_step[] = {
    0x1.344136p-6f, -0x1.1b4172p-29f,
};
// For each j below 16: 2^(j/16); the same with j 2^19 taken from its bits; and the logarithm of the
// factor that it lacks
static constant float guess_exp_hi[] = {
    0x1p0f, 0x1.0b5586p0f, 0x1.172b84p0f, 0x1.2387a6p0f,
    0x1.306fep0f, 0x1.3dea64p0f, 0x1.4bfdaep0f, 0x1.5ab07ep0f,
    0x1.6a09e6p0f, 0x1.7a1148p0f, 0x1.8ace54p0f, 0x1.9c4918p0f,
    0x1.ae89fap0f, 0x1.c199bep0f, 0x1.d5818ep0f, 0x1.ea4afap0f,
};
static constant float guess_exp_moved[] = {
    0x1p0f, 0x1.fb5586p-1f, 0x1.f72b84p-1f, 0x1.f387a6p-1f,
    0x1.f06fep-1f, 0x1.edea64p-1f, 0x1.ebfdaep-1f, 0x1.eab07ep-1f,
    0x1.ea09e6p-1f, 0x1.ea1148p-1f, 0x1.eace54p-1f, 0x1.ec4918p-1f,
    0x1.ee89fap-1f, 0x1.f199bep-1f, 0x1.f5818ep-1f, 0x1.fa4afap-1f,
};
static constant float guess_exp_lack[] = {
    0, 0x1.8d96d4p-25f, -0x1.9c0c22p-27f, 0x1.964902p-25f,
    0x1.125002p-25f, 0x1.370be4p-25f, -0x1.0a3552p-25f, -0x1.00d8acp-27f,
    0x1.26055cp-26f, -0x1.05cb44p-25f, 0x1.67a1cap-28f, 0x1.a3b5e4p-28f,
    -0x1.f9c306p-27f, -0x1.6961b4p-28f, -0x1.a5217cp-28f, 0x1.61428ep-28f,
};
// (e^x - 1 - x) / x^2, x in [-0.0217, 0.0217]: 2^-25
static constant float guess_exp_terms[] = {
    0x1p-1f, 0x1.5556ep-3f, 0x1.55565cp-5f,
};
// (e^x - 1 - x - z/2) / (x^3 / 2), x in [-0.0217, 0.0217]: 2^-25
static constant float guess_expm1_terms[] = {
    0x1.555556p-2f, 0x1.55565cp-4f, 0x1.1111a8p-6f,
};
// (sinh x - x) / x^3, z in [0, 0.00047]: 2^-27
static constant float guess_sinh_terms[] = {
    0x1.555556p-3f, 0x1.1111dap-7f,
};
// (cosh x - 1) / z, z in [0, 0.00047]: 2^-33
static constant float guess_cosh_terms[] = {
    0x1p-1f, 0x1.5556b4p-5f,
};
// For each sixteenth of the floats from 181/256 to twice that: a c so short that m c - 1 is exact,
// and -ln c
static constant float guess_log_inverse[] = {
    0x1.6p0f, 0x1.5p0f, 0x1.4p0f, 0x1.4p0f,
    0x1.3p0f, 0x1.2p0f, 0x1.2p0f, 0x1.1p0f,
    0x1p0f, 0x1p0f, 0x1.ep-1f, 0x1.cp-1f,
    0x1.bp-1f, 0x1.9p-1f, 0x1.8p-1f, 0x1.7p-1f,
};
static constant float guess_log_hi[] = {
    -0x1.4618bcp-2f, -0x1.1675cap-2f, -0x1.c8ff7cp-3f, -0x1.c8ff7cp-3f,
    -0x1.5ff308p-3f, -0x1.e27076p-4f, -0x1.e27076p-4f, -0x1.f0a30cp-5f,
    0, 0, 0x1.08598cp-4f, 0x1.1178e8p-3f,
    0x1.5bf406p-3f, 0x1.f991c6p-3f, 0x1.269622p-2f, 0x1.522aep-2f,
};
static constant float guess_log_lo[] = {
    -0x1.0e2f62p-29f, -0x1.7574c2p-27f, -0x1.e6a688p-29f, -0x1.e6a688p-29f,
    0x1.eb0d86p-28f, -0x1.c55e5cp-29f, -0x1.c55e5cp-29f, -0x1.162a66p-37f,
    0, 0, -0x1.4c38cp-29f, 0x1.13f23ep-30f,
    0x1.6a87b6p-28f, 0x1.96767p-28f, -0x1.d9648ep-27f, 0x1.ce28f6p-28f,
};
// (ln(1 + x) - x + z/2) / x^3, x in [-0.05, 0.05]: 2^-26
static constant float guess_log_terms[] = {
    0x1.555556p-2f, -0x1.ffffep-3f, 0x1.99997cp-3f, -0x1.56228cp-3f,
    0x1.2548b4p-3f,
};
// pi / 2, and atan(j / 16) for each j below 16, with a multiple of 2^-22 first
static constant float guess_right_angle[] = {
    0x1.921fb4p0f, 0x1.4442d2p-24f,
};
static constant float guess_atan_hi[] = {
    0, 0x1.ff558p-5f, 0x1.fd5bcp-4f, 0x1.7b97cp-3f,
    0x1.f5b76p-3f, 0x1.36277p-2f, 0x1.6f619p-2f, 0x1.a64efp-2f,
    0x1.dac67p-2f, 0x1.0657e8p-1f, 0x1.1e00b8p-1f, 0x1.345fp-1f,
    0x1.4978f8p-1f, 0x1.5d5898p-1f, 0x1.700a8p-1f, 0x1.819d08p-1f,
};
static constant float guess_atan_lo[] = {
    0, 0x1.db967ep-24f, -0x1.6553dp-24f, -0x1.68634ap-24f,
    -0x1.b4dfc8p-29f, 0x1.b83f5ep-25f, 0x1.07937cp-24f, -0x1.e19eep-25f,
    0x1.586ed4p-28f, 0x1.4db30cp-25f, 0x1.5ef7f6p-24f, 0x1.cce37cp-25f,
    0x1.1934f8p-24f, 0x1.c5a6c6p-27f, -0x1.d43dcep-24f, 0x1.b8ac52p-24f,
};
// (atan x - x) / x^3, z in [0, 0.00105]: 2^-25
static constant float guess_atan_terms[] = {
    -0x1.555554p-2f, 0x1.994b04p-3f,
};
// asin x: the nodes; the pairs, as two columns each; the exact coefficient; the rest
static constant float guess_asin_node[] = {
    0, 0x1.114b42p-5f, 0x1.116912p-4f, 0x1.99a322p-4f,
    0x1.1195eap-3f, 0x1.55a896p-3f, 0x1.9a218ap-3f, 0x1.de12f6p-3f,
    0x1.11c262p-2f, 0x1.33a73cp-2f, 0x1.555b6ep-2f, 0x1.77ba1p-2f,
    0x1.9a2822p-2f, 0x1.bbfafcp-2f, 0x1.de0a56p-2f, 0x1.001bdp-1f,
};
static constant float guess_asin_pairs[] = {
    0, 0x1.11583ep-5f, 0x1.119d26p-4f, 0x1.9a52bcp-4f,
    0x1.1267eap-3f, 0x1.574374p-3f, 0x1.9cec4ap-3f, 0x1.e286a6p-3f,
    0x1.152142p-2f, 0x1.387bp-2f, 0x1.5c04acp-2f, 0x1.80b6a2p-2f,
    0x1.a60036p-2f, 0x1.cb3804p-2f, 0x1.f15df2p-2f, 0x1.0c3542p-1f,
    0, -0x1.16d928p-34f, 0x1.e63b0ap-29f, 0x1.23df54p-32f,
    0x1.309684p-34f, 0x1.185b68p-32f, -0x1.8cbcbep-29f, -0x1.12d1fap-29f,
    0x1.2404d8p-28f, -0x1.829536p-27f, 0x1.21b866p-28f, -0x1.66c168p-28f,
    -0x1.5aeceap-27f, 0x1.32c2ap-27f, -0x1.46075ep-31f, -0x1.c1f09cp-27f,
};
static constant float guess_asin_last[] = {
    0x1p0f, 0x1.00248p0f, 0x1.00927ep0f, 0x1.014a38p0f,
    0x1.0250b4p0f, 0x1.03a372p0f, 0x1.054b04p0f, 0x1.07460ap0f,
    0x1.09ab86p0f, 0x1.0c666ep0f, 0x1.0f8808p0f, 0x1.1331b6p0f,
    0x1.17642cp0f, 0x1.1c1776p0f, 0x1.217aeep0f, 0x1.27a52ap0f,
};
static constant float guess_asin_terms[] = {
    -0x1.f925fcp-41f, 0x1.11c038p-6f, 0x1.133f7cp-5f, 0x1.9fdc54p-5f,
    0x1.191368p-4f, 0x1.646f2cp-4f, 0x1.b419ap-4f, 0x1.03ff0ep-3f,
    0x1.31f7eap-3f, 0x1.628f5cp-3f, 0x1.975524p-3f, 0x1.d2bc12p-3f,
    0x1.0a9636p-2f, 0x1.2f61b2p-2f, 0x1.599918p-2f, 0x1.8a78f4p-2f,
    0x1.555556p-3f, 0x1.570bfcp-3f, 0x1.5c3dbep-3f, 0x1.650584p-3f,
    0x1.71cb2p-3f, 0x1.82ad62p-3f, 0x1.986feap-3f, 0x1.b373bep-3f,
    0x1.d5967ep-3f, 0x1.fe7844p-3f, 0x1.18089ap-2f, 0x1.36f442p-2f,
    0x1.5d09ecp-2f, 0x1.8b3b3ep-2f, 0x1.c5103ep-2f, 0x1.0704dcp-1f,
    -0x1.f376d4p-22f, 0x1.9bf166p-7f, 0x1.a1e96ap-6f, 0x1.406db2p-5f,
    0x1.ba6232p-5f, 0x1.202c4p-4f, 0x1.6c90acp-4f, 0x1.c43834p-4f,
    0x1.16ee0ap-3f, 0x1.54c14ap-3f, 0x1.9f7454p-3f, 0x1.fd9852p-3f,
    0x1.3a20bep-2f, 0x1.8483e2p-2f, 0x1.e59e0ap-2f, 0x1.3334fap-1f,
    0x1.3356f8p-4f, 0x1.378a6ap-4f, 0x1.44a6cap-4f, 0x1.5b4726p-4f,
    0x1.7cd874p-4f, 0x1.ab1ba4p-4f, 0x1.e926b6p-4f, 0x1.1d5bbp-3f,
    0x1.533ffp-3f, 0x1.996c04p-3f, 0x1.f5b996p-3f, 0x1.38a76ap-2f,
    0x1.8beefap-2f, 0x1.fcefc4p-2f, 0x1.4d07dap-1f, 0x1.bc577cp-1f,
};
// erf x: the nodes; the pairs, as two columns each; the exact coefficient; the rest
static constant float guess_erf_node[] = {
    0, 0x1.939828p-4f, 0x1.4fdf7ap-3f, 0x1.d671bcp-3f,
    0x1.4ffbfap-2f, 0x1.d6250cp-2f, 0x1.2e3cf8p-1f, 0x1.72203cp-1f,
    0x1.d6454cp-1f, 0x1.2e4908p0f, 0x1.721c9cp0f, 0x1.b4b20ap0f,
    0x1.0cb2dcp1f, 0x1.4fd432p1f, 0x1.93022p1f, 0x1.d6136cp1f,
};
static constant float guess_erf_pairs[] = {
    0, 0x1.c5f01cp-4f, 0x1.779f1ap-3f, 0x1.04d308p-2f,
    0x1.6df0f6p-2f, 0x1.ef782p-2f, 0x1.313ed6p-1f, 0x1.630296p-1f,
    0x1.9cb134p-1f, 0x1.cf644ap-1f, 0x1.eb0fep-1f, 0x1.f7e2ecp-1f,
    0x1.fe780cp-1f, 0x1.ffe4e2p-1f, 0x1.fffee4p-1f, 0x1.ffffdap-1f,
    0, -0x1.9a2908p-29f, -0x1.a3a40ep-28f, -0x1.2424d8p-28f,
    0x1.e6c5dap-27f, -0x1.1434aap-27f, 0x1.717fa8p-26f, -0x1.cfd7a8p-26f,
    -0x1.ad114p-27f, 0x1.5f51d8p-26f, -0x1.095a14p-27f, 0x1.b67f98p-26f,
    0x1.806f5ap-26f, -0x1.df673p-26f, -0x1.2f335ep-26f, 0x1.f14b2ep-21f,
    0x1.20dd76p0f, 0x1.1e12f6p0f, 0x1.193302p0f, 0x1.120494p0f,
    0x1.0361eap0f, 0x1.d3ed18p-1f, 0x1.97becp-1f, 0x1.5695b8p-1f,
    0x1.f1035ep-2f, 0x1.1e9052p-2f, 0x1.1dc6dap-3f, 0x1.f79bdcp-5f,
    0x1.c2ee52p-7f, 0x1.2f06fep-10f, 0x1.d4c3b2p-15f, 0x1.a4af5ap-20f,
    -0x1.f7ac92p-25f, 0x1.fdad88p-26f, 0x1.6f49bep-25f, 0x1.1e8cd8p-25f,
    0x1.79a86ep-26f, -0x1.602526p-26f, -0x1.6bb496p-28f, -0x1.4ef1f6p-26f,
    -0x1.49567p-32f, -0x1.6da0bcp-27f, -0x1.5886e2p-28f, -0x1.b6cfbp-31f,
    0x1.c5bd44p-32f, 0x1.f4c88ep-36f, -0x1.b2217cp-40f, -0x1.e0c62p-45f,
};
static constant float guess_erf_last[] = {
    0, -0x1.c301e2p-4f, -0x1.70ef3ap-3f, -0x1.f78e26p-3f,
    -0x1.546c7p-2f, -0x1.adac8p-2f, -0x1.e16422p-2f, -0x1.ef4f86p-2f,
    -0x1.c8815cp-2f, -0x1.526p-2f, -0x1.9d2956p-3f, -0x1.ad89d8p-4f,
    -0x1.d94c8cp-6f, -0x1.8d8554p-9f, -0x1.70f9fap-13f, -0x1.823cecp-18f,
};
static constant float guess_erf_terms[] = {
    -0x1.812746p-2f, -0x1.760688p-2f, -0x1.62c38ep-2f, -0x1.46ccd4p-2f,
    -0x1.0f610ep-2f, -0x1.68de7ep-3f, -0x1.4988f8p-4f, 0x1.4a294ap-7f,
    0x1.c77244p-4f, 0x1.55b22ap-3f, 0x1.2ef5aap-3f, 0x1.948c5ap-4f,
    0x1.259b5ap-5f, 0x1.4266bcp-8f, 0x1.6fb592p-12f, 0x1.c74976p-17f,
    0x1.a20b7cp-43f, 0x1.c01692p-5f, 0x1.6a51b8p-4f, 0x1.e5d768p-4f,
    0x1.3bfdbep-3f, 0x1.714a96p-3f, 0x1.718f2ep-3f, 0x1.42bf9ep-3f,
    0x1.8f82b6p-4f, 0x1.7d8818p-7f, -0x1.45200cp-5f, -0x1.93bc7ep-5f,
    -0x1.ca936p-6f, -0x1.64aebcp-8f, -0x1.02af6ep-11f, -0x1.81d278p-16f,
    0x1.ce2f22p-4f, 0x1.b80012p-4f, 0x1.91f2ccp-4f, 0x1.5b84eep-4f,
    0x1.e56c1ep-5f, 0x1.4385aep-6f, -0x1.2ea6b6p-6f, -0x1.8e112cp-5f,
    -0x1.1b69e8p-4f, -0x1.c71622p-5f, -0x1.5f1044p-6f, 0x1.060a8p-8f,
    0x1.a1c9dcp-7f, 0x1.159b0ep-8f, 0x1.0ea1ccp-11f, 0x1.f278f6p-16f,
    0x1.101646p-28f, -0x1.28c97p-6f, -0x1.da5de4p-6f, -0x1.385596p-5f,
    -0x1.8625c6p-5f, -0x1.a2aab2p-5f, -0x1.6c6b9p-5f, -0x1.f0b014p-6f,
    -0x1.3c4046p-8f, 0x1.335e94p-6f, 0x1.569542p-6f, 0x1.6427d6p-7f,
    -0x1.7dfa9p-10f, -0x1.275f28p-9f, -0x1.ae1a6ep-12f, -0x1.fb17d2p-16f,
    -0x1.b82d92p-6f, -0x1.9ab14ep-6f, -0x1.68949cp-6f, -0x1.21f918p-6f,
    -0x1.3c024ap-7f, 0x1.067d32p-9f, 0x1.85f89ep-7f, 0x1.2424a8p-6f,
    0x1.22aa36p-6f, 0x1.c40b18p-8f, -0x1.cf6206p-9f, -0x1.998f16p-8f,
    -0x1.1b5b6cp-9f, 0x1.64cf26p-11f, 0x1.020d6ap-12f, 0x1.9d91cap-16f,
    0x1.b5fb3ap-19f, 0x1.26bee8p-8f, 0x1.d19042p-8f, 0x1.2ce92ep-7f,
    0x1.67d5bap-7f, 0x1.5ee39ap-7f, 0x1.fd2194p-8f, 0x1.ad135ep-9f,
    -0x1.8a421p-9f, -0x1.8ae65ap-8f, -0x1.a37f6cp-9f, 0x1.52d458p-12f,
    0x1.76746cp-10f, 0x1.7c5574p-15f, -0x1.ba742ap-14f, -0x1.15b44cp-16f,
    0x1.5491d2p-8f, 0x1.38f2a6p-8f, 0x1.0771bcp-8f, 0x1.85d454p-9f,
    0x1.1a2b4ap-10f, -0x1.83b73p-10f, -0x1.b43daap-9f, -0x1.055bbap-8f,
    -0x1.72250cp-9f, 0x1.f0ba12p-13f, 0x1.bf22b8p-10f, 0x1.1d85c6p-10f,
    -0x1.fb3c84p-13f, -0x1.455b22p-13f, 0x1.ab6b3ap-16f, 0x1.1d1c68p-17f,
};

// ---- For the double functions ----
// erf(x) / x, z in [0, 1]: 2^-59
static constant double erf_pairs[] = {
    0x1.20dd750429b6dp0, 0x1.187bfcbbd6b7p-56, -0x1.812746b0379e6p-2, 0x1.20a86a0366547p-59,
    0x1.ce2f21a042b3p-4, -0x1.4bee5a1f84395p-58,
};
static constant double erf_terms[] = {
    -0x1.b82ce31284ep-6, 0x1.565bcd0dbaa38p-8, -0x1.c02db3dac435fp-11, 0x1.f9a321d5b8e1ep-14,
    -0x1.f4d1e3183f7aep-17, 0x1.b9df224ca4b97p-20, -0x1.5f1ecb6f0764cp-23, 0x1.f7b4bf3b13964p-27,
    -0x1.389d4f2641625p-30, 0x1.05ffd737fb32ep-34,
};
// Row n mod 16 has the node c = n step, for n from 3 to 18: erf c as a pair, and a column for each
// coefficient of (erf(c + x) - erf c) / x, |x| up to step / 2
static constant double erf_step[] = {
    0x1.5p-2,
};
static constant double erf_high[] = {
    0x1.ffffffffffc05p-1, 0x1.fffffffffffe4p-1, 0x1.fffffffffffffp-1, 0x1.ac16fc7143263p-1,
    0x1.df85ea8db188ep-1, 0x1.f59741b4b97cfp-1, 0x1.fd40bd6d7a785p-1, 0x1.ff67d08401202p-1,
    0x1.ffe514bbdc197p-1, 0x1.fffc1e08f25f5p-1, 0x1.ffff8b500e77cp-1, 0x1.fffff4dde0118p-1,
    0x1.ffffff233ee1dp-1, 0x1.fffffff221f3p-1, 0x1.ffffffff4b453p-1, 0x1.fffffffff88c5p-1,
};
static constant double erf_low[] = {
    0x1.07ba96a6b2e1ap-55, 0x1.f35c4733d45ap-55, 0x1.989c6c5d51227p-55, 0x1.9bb8daed1b36cp-57,
    -0x1.f71e8254d11a9p-55, -0x1.6d774967aac4cp-55, 0x1.60d428f21fbb8p-55, 0x1.ad3a5de487c3p-56,
    -0x1.cd963345b5c6dp-58, 0x1.8bac3f38a8547p-56, -0x1.1014e1f7cc69bp-56, 0x1.e79b243dc294ap-55,
    0x1.db123ed17221dp-55, -0x1.160a69e4b8d11p-57, 0x1.59b25048a5adap-55, 0x1.98f6f87e6cbfp-55,
};
static constant double erf_slopes[] = {
    0x1.5422ef5d78324p-40, 0x1.37b83c51f6f98p-45, 0x1.ccaaea711af4bp-51, 0x1.b674c8ffc6283p-2,
    0x1.9cb5bd549b111p-3, 0x1.3937b1b31925ap-4, 0x1.7f5188610ddc9p-6, 0x1.7a3ade6c8b3e4p-8,
    0x1.2ce898809244bp-10, 0x1.8208bc334a6a2p-13, 0x1.8f4ccca7fc92bp-16, 0x1.4d0231928c745p-19,
    0x1.bfd7555a3bd28p-23, 0x1.e59890b926544p-27, 0x1.a887bd2b42025p-31, 0x1.2b3e53538ae13p-35,
    -0x1.be6dda2ac1efcp-38, -0x1.b2b3ec1e80646p-43, -0x1.541a2f15df622p-48, -0x1.af9af5dbc70f9p-2,
    -0x1.0ed7443f85c33p-2, -0x1.00efafc4eaa0dp-3, -0x1.7954423f89a51p-5, -0x1.b25f9b70a7e99p-7,
    -0x1.8af14828bffa6p-9, -0x1.1d0072f1ddf07p-11, -0x1.478cffe1cd2edp-14, -0x1.2c7cfabb3cb93p-17,
    -0x1.b8d7f804d2e88p-21, -0x1.02ebd92ab92abp-24, -0x1.e78be33faff09p-29, -0x1.7035b087d18f8p-33,
    0x1.7f8a0f494cbap-36, 0x1.8da4c45d663fp-41, 0x1.49fd541770301p-46, 0x1.122d875b468d8p-3,
    0x1.5066cda84bf2fp-3, 0x1.c9a46a98637aap-4, 0x1.af5baae3375f1p-5, 0x1.2d0c4b23dfa49p-6,
    0x1.407fbd18f1b4p-8, 0x1.0876bea3f3a29p-10, 0x1.559f04ad4b7f2p-13, 0x1.5ba6464323a9cp-16,
    0x1.17f93e514bcd4p-19, 0x1.6609806fd9c62p-23, 0x1.6c6ef0b7d6ba4p-27, 0x1.27d013c0fcd6p-31,
    -0x1.e4cb4aed62c8bp-35, -0x1.0c34f89bd6cd1p-39, -0x1.d9144bfe70bb2p-45, 0x1.31947691dae72p-4,
    -0x1.419fa10b6f20fp-6, -0x1.983cd4861ff74p-5, -0x1.2ad77b77d2347p-5, -0x1.1156d9b86c10cp-6,
    -0x1.62d4c6d49c92cp-8, -0x1.56ff4255c603cp-10, -0x1.f9e163b15c229p-13, -0x1.20a89f2c54651p-15,
    -0x1.013b0457ced79p-18, -0x1.683c7a88c3dfap-22, -0x1.8e36e9a48779fp-26, -0x1.5ca576457900bp-30,
    0x1.e044af3241d5ep-34, 0x1.1c4e7eb91af51p-38, 0x1.0b09a62700759p-43, -0x1.1cd42cb3967cp-4,
    -0x1.3f41761ed83ccp-5, -0x1.ab7b859b69289p-11, 0x1.a7b8c4aae0c54p-7, 0x1.41a1cfc6e0999p-7,
    0x1.146c4b3d2e2d9p-8, 0x1.45d3805d494c2p-10, 0x1.18bda8bad3f6ap-12, 0x1.6c9a81affcfb1p-15,
    0x1.6b245d7bdfbcfp-18, 0x1.1879486138809p-21, 0x1.5286eda6466b8p-25, 0x1.410343f026d28p-29,
    -0x1.83ea4a636da38p-33, -0x1.ecdf2ef34405ap-38, -0x1.ee312931fb14cp-43, 0x1.7f1647eac7461p-9,
    0x1.6d1d724c2692cp-6, 0x1.c2108eb709b01p-7, 0x1.4593aeb86a884p-10, -0x1.91dfddfc5f2eep-9,
    -0x1.267f3bc39ae9ap-9, -0x1.ca89daf01cdc6p-11, -0x1.df381bd41a8c8p-13, -0x1.69b01ff7d689ep-15,
    -0x1.9807754baf5edp-18, -0x1.5ec462bb1accap-21, -0x1.d146392361756p-25, -0x1.e02ce6f6774a4p-29,
    0x1.065a13a0db8b6p-32, 0x1.66eb05ca7e553p-37, 0x1.813247c802ca5p-42, 0x1.01cc31c1fec5bp-6,
    0x1.e378308aafa74p-11, -0x1.9936844294924p-8, -0x1.ef1cf44fe4292p-9, -0x1.54b06644877f1p-12,
    0x1.64f8968a70344p-11, 0x1.cf791c205b0dp-12, 0x1.3b94f1e535957p-13, 0x1.1e2e297fd059ap-15,
    0x1.749205ef20263p-18, 0x1.68b7e0ec160e1p-21, 0x1.09093da700871p-24, 0x1.2b68c2c23eeefp-28,
    -0x1.2ec5b13e2990dp-32, -0x1.bfb594da73ea6p-37, -0x1.01e7600273065p-41, -0x1.26d0849785bbep-8,
    -0x1.4cc917e081fbp-8, -0x1.90b2be28cb117p-12, 0x1.a19c459d18fb7p-10, 0x1.ba476751512bbp-11,
    0x1.229ee447a3dbap-15, -0x1.2350620cc6446p-13, -0x1.385f30368683ap-14, -0x1.6974fb2406c2cp-16,
    -0x1.17506aae66fa2p-18, -0x1.3581f055f15e8p-21, -0x1.fd0d54bd5bb7fp-25, -0x1.3cf70a52b32cbp-28,
    0x1.2e0426357cf14p-32, 0x1.e4b108c99d9d7p-37, 0x1.2c9db1042b327p-41, -0x1.100a9551a5b0ap-9,
    0x1.5536a9e464162p-10, 0x1.62cd7f4dc0739p-10, 0x1.3b39b2474d3cfp-15, -0x1.813fe3788d309p-12,
    -0x1.400c2a524d11cp-13, 0x1.5dd9df9d8908p-18, 0x1.a43390f4068d1p-16, 0x1.654449db0bcb7p-17,
    0x1.57e8818f758c7p-19, 0x1.be73ca0571d36p-22, 0x1.a07dc9cd8e929p-25, 0x1.20571c43b1ee6p-28,
    -0x1.0765c91d73843p-32, -0x1.cd6514fc18fa2p-37, -0x1.357a0ec25c618p-41, 0x1.3cbea2c44563fp-10,
    0x1.2626c01d5a714p-11, -0x1.8a69a81dee833p-12, -0x1.38791d155b0f6p-12, 0x1.3b6200aa16311p-16,
    0x1.363393e932f7ep-14, 0x1.6aaadff8af482p-16, -0x1.ace72a1b9b771p-19, -0x1.02c26a32c822dp-18,
    -0x1.570b7448d3ad6p-20, -0x1.0edc7b43eebedp-22, -0x1.24354478bcb77p-25, -0x1.c719f176f27p-29,
    0x1.a1913441198c8p-33, 0x1.94e2ea7b3203dp-37, 0x1.2974f7e821bf9p-41, 0x1.04ecfa1909ee5p-13,
    -0x1.6777fef7e2d0fp-12, -0x1.cc72aa840fff5p-14, 0x1.9f9aa282cc2e9p-14, 0x1.b6e49d0b36771p-15,
    -0x1.4f445977d1c1fp-17, -0x1.a0cb5f525a2e6p-17, -0x1.2c01c2c90cfcbp-19, 0x1.9f920e5147a04p-21,
    0x1.0a78830c5436fp-21, 0x1.14e16a8467dcfp-23, 0x1.662e1d6387926p-26, 0x1.40f0d1db12c0ap-29,
    -0x1.18df01a3f0611p-33, -0x1.2d261c17711cap-37, -0x1.e2ae7ff48070cp-42, -0x1.a63178c154177p-13,
    -0x1.4857539b764b4p-17, 0x1.6903a2f5b5386p-14, 0x1.a15d335e5682ep-17, -0x1.7bb8f54c45fdcp-16,
    -0x1.c46daa3bdd6bdp-18, 0x1.794f2cd92bbbfp-19, 0x1.c4610807b0fb2p-20, 0x1.f2c518f0cad89p-24,
    -0x1.188984db80a71p-23, -0x1.c514a8250ed4dp-25, -0x1.6e1408b08e0cp-27, -0x1.7ead38a331af4p-30,
};
// (1 + 2x) e^z erfc(x), in u = (x - 4) / (x + 4), x in [1, 27.3]: 2^-57
static constant double erfc_pairs[] = {
    0x1.3ba5916e9fd7fp0, -0x1.b347242e9b5f5p-55,
};
static constant double erfc_terms[] = {
    -0x1.1df1ad154a28fp-3, 0x1.f7f5df66fd8d8p-7, 0x1.16ecefcfa5498p-4, -0x1.9ddb23c3e9d01p-4,
    0x1.7fee004e0fad2p-4, -0x1.0fb06dfe2f354p-4, 0x1.3079edf6e0a15p-5, -0x1.0962388c362e4p-6,
    0x1.49c6726e67d15p-8, -0x1.8d4a90e1743ffp-11, -0x1.a1df1e44bc1f5p-13, 0x1.3bdf5ed913772p-13,
    -0x1.995784bc1056bp-16, -0x1.784fda1893632p-17, 0x1.7ee9aded521c4p-18, 0x1.2a99854533af9p-22,
    -0x1.b46270b4f1886p-21, 0x1.91c2f7fb9911dp-24, 0x1.80ce59077adcbp-24, -0x1.c42751bdd11b8p-26,
};
// lgamma(2 + x) / x, x in [-0.5, 0.5]: 2^-59
static constant double lgamma_pairs[] = {
    0x1.b0ee6072093cep-2, 0x1.70cdfa63c7644p-58, 0x1.4a34cc4a60fa6p-2, 0x1.17f70702fc63dp-56,
};
static constant double lgamma_terms[] = {
    -0x1.13e001a55760ap-4, 0x1.51322ac7d848ap-6, -0x1.e404fc218dbaep-8, 0x1.7add6eadb5317p-9,
    -0x1.38ac5c2d48207p-10, 0x1.0b36af8779cap-11, -0x1.d3fd4b679c1c4p-13, 0x1.a127afee53e7dp-14,
    -0x1.78de9ab752b81p-15, 0x1.580e0afa5585p-16, -0x1.3cb3be36ad88bp-17, 0x1.258f3057730fap-18,
    -0x1.1276ebd557fbp-19, 0x1.012012be3900ap-20, -0x1.ce17528bcf46p-22, 0x1.b40adb09a1e12p-23,
    -0x1.2009c1a550d0dp-23, 0x1.11fa5e7c86f7bp-24,
};
// x times the rest of Stirling's formula, in 1 / z, x from 7.5: 2^-57
static constant double stirling_terms[] = {
    0x1.5555555555555p-4, -0x1.6c16c16c12305p-9, 0x1.a01a015fd5998p-11, -0x1.38132bfda5ae4p-11,
    0x1.b91ba1d7802d4p-11, -0x1.edab267b05a2fp-10, 0x1.41c8830adb724p-8,
};

// ---- For the accurate paths ----
// (e^x - 1 - x) / x^2, x in [-0.347, 0.347]: 2^-103
static constant double accurate_exp_pairs[] = {
    0x1p-1, -0x1.39dd09020d428p-187, 0x1.5555555555555p-3, 0x1.555555555555ap-57,
    0x1.5555555555555p-5, 0x1.5555555555556p-59, 0x1.1111111111111p-7, 0x1.11111110eae23p-63,
    0x1.6c16c16c16c17p-10, -0x1.f49f49f4a63b1p-65, 0x1.a01a01a01a01ap-13, 0x1.a01a58d48ed78p-73,
    0x1.a01a01a01a01ap-16, 0x1.a01a2155548e3p-76, 0x1.71de3a556c734p-19, -0x1.c16b9aaf6d0cfp-73,
    0x1.27e4fb7789f5cp-22, 0x1.cbb3cb0e915bdp-76, 0x1.ae64567f544e4p-26, -0x1.4931bca99a587p-83,
    0x1.1eed8eff8d898p-29, -0x1.2db3d8d658976p-84,
};
static constant double accurate_exp_terms[] = {
    0x1.6124613a868d5p-33, 0x1.93974a8c0798fp-37, 0x1.ae7f3e7696c63p-41, 0x1.ae7f3e75ac60cp-45,
    0x1.952c5d872cd2ap-49, 0x1.682773b34e746p-53, 0x1.2fb381033c002p-57, 0x1.e5dc9be47c089p-62,
};
// (2 atanh(x/2) - x) / x^3, z in [0, 0.118]: 2^-104
static constant double accurate_log_pairs[] = {
    0x1.5555555555555p-4, 0x1.5555555555531p-58, 0x1.999999999999ap-7, -0x1.99999998b0df1p-61,
    0x1.2492492492492p-9, 0x1.2492415230d9ep-63, 0x1.c71c71c71c71cp-12, 0x1.c7517053d1784p-66,
    0x1.745d1745d1746p-14, -0x1.17d1c047e696fp-68, 0x1.3b13b13b13b2cp-16, 0x1.d2e5cba1ddf7dp-70,
    0x1.111111111001bp-18, 0x1.90e7a55a702cdp-72, 0x1.e1e1e1e2ddf31p-21, 0x1.4b2a34d28b69p-76,
    0x1.af286b789c007p-23, -0x1.e1ff618101a96p-77,
};
static constant double accurate_log_terms[] = {
    0x1.8618740e6ad92p-25, 0x1.6429923a8cc4ep-27, 0x1.48005b12a6caep-29, 0x1.2996c55196cd8p-31,
    0x1.57680ad2c05b5p-33,
};
// (sin x - x) / x^3, z in [0, 0.617]: 2^-107
static constant double accurate_sin_pairs[] = {
    -0x1.5555555555555p-3, -0x1.5555555555555p-57, 0x1.1111111111111p-7, 0x1.1111111110776p-63,
    -0x1.a01a01a01a01ap-13, -0x1.a01a01046c90fp-73, 0x1.71de3a556c734p-19, -0x1.c155083e010efp-73,
    -0x1.ae64567f544e4p-26, 0x1.c0c6904997c48p-80, 0x1.6124613a86d09p-33, 0x1.e624014bb55a2p-89,
    -0x1.ae7f3e733b663p-41, 0x1.884c1f9173acdp-95,
};
static constant double accurate_sin_terms[] = {
    0x1.952c7702b6b5dp-49, -0x1.2f49b3c46e277p-57, 0x1.71b764011a484p-66, -0x1.73ff12d1c1e32p-75,
};
// (cos x - 1) / z, z in [0, 0.617]: 2^-114
static constant double accurate_cos_pairs[] = {
    -0x1p-1, 0x1.30aacdce8d82dp-120, 0x1.5555555555555p-5, 0x1.5555555555554p-59,
    -0x1.6c16c16c16c17p-10, 0x1.f49f49f4a0994p-65, 0x1.a01a01a01a01ap-16, 0x1.a01a0063193e7p-76,
    -0x1.27e4fb7789f5cp-22, -0x1.cbbbf25a752b7p-76, 0x1.1eed8eff8d898p-29, -0x1.2b45cfe71243p-83,
    -0x1.93974a8c07c9dp-37, 0x1.869d78ce6963dp-91, 0x1.ae7f3e733b629p-45, 0x1.acb50d66e3a04p-99,
};
static constant double accurate_cos_terms[] = {
    -0x1.6827863b4760bp-53, 0x1.e542b92f453afp-62, -0x1.0ce2717532ed4p-70, 0x1.eff9bbd5a393fp-80,
};
// (atan x - x) / x^3, z in [0, 0.1716]: 2^-103
static constant double accurate_atan_pairs[] = {
    -0x1.5555555555555p-2, -0x1.5555555555553p-56, 0x1.999999999999ap-3, -0x1.999999999f453p-57,
    -0x1.2492492492492p-3, -0x1.2492490fc5d2fp-57, 0x1.c71c71c71c71cp-4, 0x1.c71c3514f6364p-58,
    -0x1.745d1745d1746p-4, 0x1.74bb0f60cf482p-59, 0x1.3b13b13b13b14p-4, -0x1.51643e89fdc68p-58,
    -0x1.111111111110fp-4, -0x1.2c6e528b9ab0ap-58, 0x1.e1e1e1e1e1d52p-5, -0x1.83bedbf48aa0dp-59,
    -0x1.af286bca18d34p-5, -0x1.2c64a43cf56a4p-59, 0x1.86186185d3fbfp-5, 0x1.9506373774a6cp-60,
    -0x1.642c858a08039p-5, 0x1.e6abc4f4e6dd4p-62, 0x1.47ae13f8567d6p-5, -0x1.82032688980e2p-59,
    -0x1.2f6843eddb589p-5, -0x1.6d4bebfecc47ap-63, 0x1.1a7b33d623325p-5, -0x1.87136535e29bcp-60,
    -0x1.083e421227a97p-5, -0x1.45b3cce13291ap-59, 0x1.f03fc268066p-6, -0x1.294205daa604dp-63,
    -0x1.d2a078b973225p-6, -0x1.82bf61253c529p-60,
};
static constant double accurate_atan_terms[] = {
    0x1.b36915a1f412dp-6, -0x1.877574c4a6d6cp-6, 0x1.3b0009a6ac4dfp-6, -0x1.85d2b96ef95dp-7,
    0x1.0964d86359e24p-8,
};
// erf(x) / x, z in [0, 1]: 2^-80
static constant double accurate_erf_pairs[] = {
    0x1.20dd750429b6dp0, 0x1.1ae3a87d54725p-56, -0x1.812746b0379e7p-2, 0x1.ee15435779d7ap-57,
    0x1.ce2f21a042be2p-4, -0x1.2a04dddcbdcbcp-58, -0x1.b82ce31288b51p-6, 0x1.5be6f247b165p-60,
    0x1.565bcd0e6a53p-8, 0x1.181001eeb4a55p-62, -0x1.c02db400406a3p-11, -0x1.0049ef3241d13p-67,
    0x1.f9a326f9a7769p-14, 0x1.00f025fdf510dp-73, -0x1.f4d25c3b729a6p-17, -0x1.4899381d6b2a5p-71,
    0x1.b9e6c9944bd7ep-20, -0x1.c9e6d5a585e82p-74, -0x1.5f74291398641p-23, -0x1.cbfab501a6745p-77,
};
static constant double accurate_erf_terms[] = {
    0x1.fcc4c8ec29638p-27, -0x1.51cfe00be885fp-30, 0x1.9df7fd0b39a12p-34, -0x1.d332e777f7344p-38,
    0x1.cf915d8f3c685p-42, -0x1.3aa422cc5d833p-46,
};
// (1 + 2x) e^z erfc(x), in u = (x - 4) / (x + 4), x in [1, 10.1]: 2^-78
static constant double accurate_erfc_pairs[] = {
    0x1.3ba5916e9fd7fp0, -0x1.aa9c420a262c5p-55, -0x1.1df1ad154a28ep-3, -0x1.24363ace74be7p-57,
    0x1.f7f5df66fd7bfp-7, 0x1.886d72b7b1b3ap-61, 0x1.16ecefcfa5396p-4, -0x1.59faf4b33ad01p-58,
    -0x1.9ddb23c3e911ep-4, 0x1.029dec052b2b9p-59, 0x1.7fee004e1253bp-4, -0x1.bcef641b8f321p-60,
    -0x1.0fb06dfe487a7p-4, 0x1.c4fe4bbf2c1f1p-59, 0x1.3079edf682e02p-5, 0x1.5ced62bffbbd9p-59,
    -0x1.0962388557334p-6, 0x1.279cbff71f3cep-60, 0x1.49c67285fd67bp-8, -0x1.957cb08476ee1p-63,
    -0x1.8d4a997fa6261p-11, 0x1.d5b8acad7bc6cp-67, -0x1.a1df250e9227ep-13, 0x1.b55601d2fc218p-69,
    0x1.3be0314473382p-13, -0x1.02466f7cc16f5p-69, -0x1.995960ef97534p-16, 0x1.759a0cff0031ap-70,
};
static constant double accurate_erfc_terms[] = {
    -0x1.7881241c394cbp-17, 0x1.7f2b54608121ap-18, 0x1.383a1098e4299p-22, -0x1.bb5feb46a1409p-21,
    0x1.53d721602e533p-24, 0x1.dee226a8999d2p-24, -0x1.792f1efd2255bp-26, -0x1.16d8f6aed7826p-26,
    0x1.deb92a506de2dp-29, 0x1.6bc30b042b833p-29, 0x1.b06b03d71d02fp-33,
};
// x times the rest of Stirling's formula, in 1 / z, x from 12: 2^-103
static constant double accurate_stirling_pairs[] = {
    0x1.5555555555555p-4, 0x1.555555555551dp-58, -0x1.6c16c16c16c17p-9, 0x1.f49f4a9b4de81p-64,
    0x1.a01a01a01a01ap-11, 0x1.95d418e0bbd66p-71, -0x1.3813813813813p-11, -0x1.aba3eaf44d787p-71,
    0x1.b951e2b18fbebp-11, 0x1.02aeebb1f123p-65, -0x1.f6ab0d993091cp-10, -0x1.53cace204f612p-64,
};
static constant double accurate_stirling_terms[] = {
    0x1.a41a41669dd8cp-8, -0x1.e428531138dd4p-6, 0x1.6fe5b6f949e4ep-3, -0x1.64190d5c7881dp0,
    0x1.a688b90bde79ep3, -0x1.14d1bc49b714fp7, 0x1.1746f0a79e6e7p10,
};

// ---- For the short functions ----
// ln 2, with a first piece of 16 bits
static constant float short_ln_2[] = {
    0x1.62e4p-1f, 0x1.7f7d1cp-20f,
};
// pi, with three pieces of 8 bits
static constant float short_half_turn[] = {
    0x1.92p1f, 0x1.fcp-11f, -0x1.58p-20f, 0x1.10b462p-29f,
};
// pi
static constant float short_fused_half_turn[] = {
    0x1.921fb6p1f, -0x1.777a5cp-24f, -0x1.ee59dap-49f,
};
// (2^x - 1) / x, x in [-0.5, 0.5]: 2^-26
static constant float short_exp2m1_terms[] = {
    0x1.62e43p-1f, 0x1.ebfbep-3f, 0x1.c6af6cp-5f, 0x1.3b2a54p-7f,
    0x1.5f089p-10f, 0x1.44138ap-13f,
};
// (ln(1 + x) - x) / x^2, x in [-0.293, 0.415]: 2^-22
static constant float short_log_terms[] = {
    -0x1.fffffep-2f, 0x1.55563ap-2f, -0x1.0002f8p-2f, 0x1.990608p-3f,
    -0x1.53bdf4p-3f, 0x1.2fe2dap-3f, -0x1.21ebeap-3f, 0x1.673b18p-4f,
};
// log2(1 + x) / x, x in [-0.293, 0.415]: 2^-23
static constant float short_log2_terms[] = {
    0x1.715476p0f, -0x1.715474p-1f, 0x1.ec73e4p-2f, -0x1.71596ep-2f,
    0x1.26cf08p-2f, -0x1.e9d824p-3f, 0x1.baa60ep-3f, -0x1.a576eep-3f,
    0x1.f72944p-4f,
};
// log10(1 + x) / x, x in [-0.293, 0.415]: 2^-25
static constant float short_log10_terms[] = {
    0x1.bcb7bp-2f, -0x1.bcb7bp-3f, 0x1.287c7p-3f, -0x1.bcbdacp-4f,
    0x1.62fc2ep-4f, -0x1.26ea68p-4f, 0x1.0a8044p-4f, -0x1.fb7e72p-5f,
    0x1.2eeee8p-5f,
};
// (sin x - x) / x^3, z in [0, 2.56]: 2^-26
static constant float short_sin_terms[] = {
    -0x1.555554p-3f, 0x1.111036p-7f, -0x1.9faf08p-13f, 0x1.61090ap-19f,
};
// The d of the next polynomial
static constant float short_tan_factor[] = {
    -0x1.87dee8p-4f,
};
// x (1 + d z) / tan x, z in [0, 0.64]: 2^-22
static constant float short_tan_terms[] = {
    0x1p0f, -0x1.b74d1ap-2f, 0x1.3ce5c4p-7f,
};
// sin(pi x) / x, z in [0, 0.25]: 2^-23
static constant float short_sinpi_terms[] = {
    0x1.921fb6p1f, -0x1.4abbc4p2f, 0x1.4668fp1f, -0x1.32531ep-1f,
    0x1.3e142p-4f,
};
// asin(x) / x, z in [0, 0.25]: 2^-22
static constant float short_asin_terms[] = {
    0x1.000002p0f, 0x1.554dcp-3f, 0x1.350eaep-4f, 0x1.45ffp-5f,
    0x1.9c87b6p-5f,
};
// atan(x) / x, z in [0, 1]: 2^-23
static constant float short_atan_terms[] = {
    0x1.fffffcp-1f, -0x1.555158p-2f, 0x1.98ec62p-3f, -0x1.1ec992p-3f,
    0x1.943a8ep-4f, -0x1.e1eefp-5f, 0x1.859ebap-6f, -0x1.2ad49ep-8f,
};
// ((1 - x)^(-2/3) - 1) / x, x in [-0.107, 0.1]: 2^-21
static constant float short_cbrt_terms[] = {
    0x1.555554p-1f, 0x1.1c6feep-1f, 0x1.f9b8e8p-2f, 0x1.d4fa36p-2f,
    0x1.aeb28ap-2f,
};
// erf(x) / x, z in [0, 15.4], as a ratio
static constant float short_erf_above[] = {
    0x1.20dd74p0f, 0x1.85608p-3f, 0x1.afc8a4p-5f, 0x1.ebe552p-9f,
    0x1.2a4abcp-12f, 0x1.133482p-19f,
};
static constant float short_erf_below[] = {
    0x1p0f, 0x1.00ef7cp-1f, 0x1.d2e6f4p-4f, 0x1.e9aa7cp-7f,
    0x1.2fe328p-10f, 0x1.3f642ap-15f,
};
// (x + 2) e^z erfc(x), in u = (x - 2) / (x + 2), x in [0, 10.1]: 2^-23
static constant float short_erfc_terms[] = {
    0x1.058672p0f, -0x1.5fd39p-1f, 0x1.1e2e12p-2f, -0x1.2a7af2p-5f,
    -0x1.607a14p-6f, 0x1.a57538p-8f, 0x1.933e1ep-9f, -0x1.72af7ep-11f,
    -0x1.272cc6p-11f, -0x1.2e2cdep-14f,
};

// clang-format on
#endif
