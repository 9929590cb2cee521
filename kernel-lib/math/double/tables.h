// Written by utils/coefficients.sollya.
// Polynomials have their lowest power first. Each interpolates the named function at the Chebyshev
// nodes of its interval, and is followed by its absolute error. z stands for x^2.
#ifndef DEMICL_MATH_DOUBLE_TABLES_H
#define DEMICL_MATH_DOUBLE_TABLES_H
// clang-format off

// ---- The exponential ----
// ln 2 / 16, with a first piece of 38 bits
static constant double exp_step[] = {
    0x1.62e42fefap-5, 0x1.cf79abc9e3b3ap-44,
};
// 2^(j/16)
static constant double exp_high[] = {
    0x1p0, 0x1.0b5586cf9890fp0, 0x1.172b83c7d517bp0, 0x1.2387a6e756238p0,
    0x1.306fe0a31b715p0, 0x1.3dea64c123422p0, 0x1.4bfdad5362a27p0, 0x1.5ab07dd485429p0,
    0x1.6a09e667f3bcdp0, 0x1.7a11473eb0187p0, 0x1.8ace5422aa0dbp0, 0x1.9c49182a3f09p0,
    0x1.ae89f995ad3adp0, 0x1.c199bdd85529cp0, 0x1.d5818dcfba487p0, 0x1.ea4afa2a490dap0,
};
static constant double exp_low[] = {
    0, 0x1.8a62e4adc610bp-54, -0x1.19041b9d78a76p-55, 0x1.9b07eb6c70573p-54,
    0x1.6f46ad23182e4p-55, 0x1.ada0911f09ebcp-55, 0x1.d4397afec42e2p-56, 0x1.6324c054647adp-54,
    -0x1.bdd3413b26456p-54, -0x1.41577ee04992fp-55, 0x1.6e9f156864b27p-54, 0x1.c7c46b071f2bep-56,
    0x1.7a1cd345dcc81p-54, 0x1.11065895048ddp-55, 0x1.2ed02d75b3707p-55, -0x1.e9c23179c2893p-54,
};
// (e^x - 1 - x - z/2) / x^3, |x| up to 0.02167: 2^-56
static constant double near_exp_terms[] = {
    0x1.5555555555555p-3, 0x1.5555555555556p-5, 0x1.1111111111111p-7, 0x1.6c16c16bdae3ap-10,
    0x1.a01a019fee77ap-13, 0x1.a01afa9f677f1p-16, 0x1.71deef6c2852dp-19,
};
// Relative to r^3
static constant double near_exp_error = 0x1.6p-51;
// Of the reduction and the low parts, relative to the result
static constant double exp_step_error = 0x1.ep-73;
// The most that those two give e^x / 2^k
static constant double any_exp_error = 0x1.ep-68;
// The logarithm of the factor that each of exp_high lacks
static constant double exp_lack[] = {
    0, 0x1.79aa65d837b6cp-54, -0x1.01b15eaa59348p-55, 0x1.68efde3a8a894p-54,
    0x1.34d754db0abb6p-55, 0x1.59f48a72a4c6dp-55, 0x1.690cebb7aafbp-56, 0x1.063e1e21c5409p-54,
    -0x1.3b3efbf5e2229p-54, -0x1.b32dcb94da51dp-56, 0x1.db72fc1f0eab4p-55, 0x1.1affc2b91ce27p-56,
    0x1.c1a7792cb3387p-55, 0x1.36eae30af0cb3p-56, 0x1.4a385a63d07a7p-56, -0x1.ff7128fd391f1p-55,
};
// (e^x - 1 - x) / z, |x| up to 0.02167: 2^-52
static constant double quick_exp_terms[] = {
    0x1.0000000000001p-1, 0x1.5555555555556p-3, 0x1.55555554e917bp-5, 0x1.11111110e0f5bp-7,
    0x1.6c17ed8da4b83p-10, 0x1.a01b0c6885897p-13,
};
// Relative to the low part
static constant double quick_exp_error = 0x1.ep-50;
// Of the reduction and the low parts
static constant double quick_exp_step_error = 0x1.cp-75;

// ---- The logarithm ----
// ln(1 + j/16), with a first piece that is a multiple of 2^-42
static constant double log_high[] = {
    0, 0x1.f0a30c0118p-5, 0x1.e27076e2bp-4, 0x1.5ff3070a7ap-3,
    0x1.c8ff7c79aap-3, 0x1.1675cababap-2, 0x1.4618bc21c6p-2, 0x1.739d7f6bbdp-2,
    0x1.9f323ecbfap-2, 0x1.c8ff7c79aap-2, 0x1.f128f5fafp-2, 0x1.0be72e42528p-1,
    0x1.1e85f5e704p-1, 0x1.307d7334f1p-1, 0x1.41d8fe8467p-1, 0x1.52a2d265bc8p-1,
};
static constant double log_low[] = {
    0, -0x1.d599e83368e91p-45, -0x1.a342c2af0003cp-45, -0x1.8586f183bebf2p-44,
    -0x1.7794f689f8434p-45, 0x1.8380e731f55c4p-44, -0x1.3d82f484c84ccp-46, 0x1.a7389314feb5p-52,
    -0x1.ed03525ca2643p-44, -0x1.7794f689f8434p-44, 0x1.bb2cd720ec44cp-44, 0x1.415b4c4bdd99fp-44,
    0x1.a07bd8b34be7cp-46, 0x1.7c3f6b2143eadp-46, 0x1.5732325e617a3p-44, -0x1.2a88c41ba8752p-44,
};
// (2 atanh(x/2) - x) / x^3, |x| up to 1/32: 2^-57
static constant double near_log_terms[] = {
    0x1.5555555555555p-4, 0x1.999999999c85fp-7, 0x1.2492483b12519p-9, 0x1.c74b125971fb3p-12,
};
// Relative to s^3
static constant double near_log_error = 0x1.8p-54;
// Of the low parts, relative to the result
static constant double log_node_error = 0x1.4p-86;
// The c of 2 atanh(x/2) = x + c x^3 + x^5 Q(z)
static constant double long_log_cubic[] = {
    0x1.5555555555555p-4, 0x1.5555555555555p-58,
};
// Q(z), |x| up to 3.127e-2: 2^-59
static constant double long_log_terms[] = {
    0x1.999999999999ap-7, 0x1.2492492494c2p-9, 0x1.c71c703c1ae96p-12, 0x1.74848995e657ap-14,
};
// Relative to x^5 Q(z)
static constant double long_log_error = 0x1.6p-48;
// Of the long logarithm and its product or quotient, relative
static constant double exponent_log_error = 0x1.4p-74;

// ---- The sine ----
// pi / 32
static constant double angle_step[] = {
    0x1.921fb54442d18p-4, 0x1.1a62633145c07p-58, -0x1.f1976b7ed8fbcp-114,
};
// Of the reduction, relative to the angle
static constant double angle_step_error = 0x1.cp-156;
// sin(j pi/32)
static constant double sin_high[] = {
    0, 0x1.917a6bc29b42cp-4, 0x1.8f8b83c69a60bp-3, 0x1.294062ed59f06p-2,
    0x1.87de2a6aea963p-2, 0x1.e2b5d3806f63bp-2, 0x1.1c73b39ae68c8p-1, 0x1.44cf325091dd6p-1,
    0x1.6a09e667f3bcdp-1, 0x1.8bc806b151741p-1, 0x1.a9b66290ea1a3p-1, 0x1.c38b2f180bdb1p-1,
    0x1.d906bcf328d46p-1, 0x1.e9f4156c62ddap-1, 0x1.f6297cff75cbp-1, 0x1.fd88da3d12526p-1,
};
static constant double sin_low[] = {
    0, -0x1.e2718d26ed688p-60, -0x1.26d19b9ff8d82p-57, -0x1.5d28da2c4612dp-56,
    -0x1.72cedd3d5a61p-57, 0x1.e0d891d3c6841p-58, 0x1.b25dd267f66p-55, 0x1.8076a2cfdc6b3p-57,
    -0x1.bdd3413b26456p-55, -0x1.2c5e12ed1336dp-55, 0x1.9f630e8b6dac8p-60, -0x1.6e0b1757c8d07p-56,
    0x1.457e610231ac2p-56, 0x1.760b1e2e3f81ep-55, 0x1.562172a361fd3p-56, -0x1.87df6378811c7p-55,
};
// cos(j pi/32)
static constant double cos_high[] = {
    0x1p0, 0x1.fd88da3d12526p-1, 0x1.f6297cff75cbp-1, 0x1.e9f4156c62ddap-1,
    0x1.d906bcf328d46p-1, 0x1.c38b2f180bdb1p-1, 0x1.a9b66290ea1a3p-1, 0x1.8bc806b151741p-1,
    0x1.6a09e667f3bcdp-1, 0x1.44cf325091dd6p-1, 0x1.1c73b39ae68c8p-1, 0x1.e2b5d3806f63bp-2,
    0x1.87de2a6aea963p-2, 0x1.294062ed59f06p-2, 0x1.8f8b83c69a60bp-3, 0x1.917a6bc29b42cp-4,
};
static constant double cos_low[] = {
    0, -0x1.87df6378811c7p-55, 0x1.562172a361fd3p-56, 0x1.760b1e2e3f81ep-55,
    0x1.457e610231ac2p-56, -0x1.6e0b1757c8d07p-56, 0x1.9f630e8b6dac8p-60, -0x1.2c5e12ed1336dp-55,
    -0x1.bdd3413b26456p-55, 0x1.8076a2cfdc6b3p-57, 0x1.b25dd267f66p-55, 0x1.e0d891d3c6841p-58,
    -0x1.72cedd3d5a61p-57, -0x1.5d28da2c4612dp-56, -0x1.26d19b9ff8d82p-57, -0x1.e2718d26ed688p-60,
};
// The c of sin x = x + c x^3 + x^5 Q(z)
static constant double near_sin_cubic[] = {
    -0x1.5555555555555p-3, -0x1.5555555555555p-57,
};
// Q(z), |x| up to 4.91e-2: 2^-56
static constant double near_sin_terms[] = {
    0x1.111111111110bp-7, -0x1.a01a019d38517p-13, 0x1.71db1d79d871fp-19,
};
// Relative to x^5 Q(z)
static constant double near_sin_error = 0x1.ep-48;
// (cos x - 1 + z/2) / z^2, |x| up to 0.0491: 2^-58
static constant double near_cos_terms[] = {
    0x1.5555555555555p-5, -0x1.6c16c16c16bf5p-10, 0x1.a01a019bd522fp-16, -0x1.27e2372649468p-22,
};
// Relative to the result
static constant double sine_error = 0x1p-69;

// ---- The tangent ----
// tan(j pi/32)
static constant double tan_high[] = {
    0, 0x1.936bb8c5b2da2p-4, 0x1.975f5e0553158p-3, 0x1.36a08355c63dcp-2,
    0x1.a827999fcef32p-2, 0x1.11ab7190834ecp-1, 0x1.561b82ab7f99p-1, 0x1.a43002ae4285p-1,
    0x1p0, 0x1.37efd8d87607ep0, 0x1.7f218e25a7461p0, 0x1.def13b73c1406p0,
    0x1.3504f333f9de6p1, 0x1.a5f59e90600ddp1, 0x1.41bfee2424771p2, 0x1.44e6c595afdccp3,
};
static constant double tan_low[] = {
    0, 0x1.87d054f689d7ap-58, 0x1.ef5d367441946p-61, -0x1.d704d1bfdb6e8p-57,
    0x1.08b2fb1366ea9p-56, -0x1.e564bcd1e635dp-55, 0x1.7a8c52172b675p-55, -0x1.a6db80fe796fep-56,
    0, -0x1.87e5ad9735569p-56, 0x1.419fa6954928fp-54, 0x1.0fb3e75c7098ep-55,
    0x1.21165f626cdd5p-53, -0x1.b7a14d0d691bep-54, 0x1.10706fed37f0ep-55, 0x1.351daea79411dp-51,
};
// The c of tan x = x + c x^3 + x^5 Q(z)
static constant double near_tan_cubic[] = {
    0x1.5555555555555p-2, 0x1.5555555555555p-56,
};
// Q(z), |x| up to 4.91e-2: 2^-49
static constant double near_tan_terms[] = {
    0x1.11111111110efp-3, 0x1.ba1ba1bbd734cp-5, 0x1.664f2c70adec7p-6, 0x1.22ffb18c01aa8p-7,
};
// Relative to x^5 Q(z)
static constant double near_tan_error = 0x1p-46;

// ---- The sine of half turns ----
// Nodes c near j / 30. With each, 1/2 - c is one.
static constant double sinpi_nodes[] = {
    0, 0x1.1112p-5, 0x1.1111p-4, 0x1.999ap-4,
    0x1.1111p-3, 0x1.55558p-3, 0x1.99998p-3, 0x1.dddep-3,
    0x1.1111p-2, 0x1.33334p-2, 0x1.55554p-2, 0x1.77778p-2,
    0x1.99998p-2, 0x1.bbbbcp-2, 0x1.ddddcp-2, 0x1p-1,
};
// sin(pi c)
static constant double sinpi_high[] = {
    0, 0x1.ac277ef637c7p-4, 0x1.a9cd808b342ecp-3, 0x1.3c6f3ff00c2a8p-2,
    0x1.a07f7992cc15p-2, 0x1.00001d0551ef1p-1, 0x1.2cf220032c564p-1, 0x1.56985d5a43d64p-1,
    0x1.7c7d68930bdb4p-1, 0x1.9e37858aef87p-1, 0x1.bb679dc4319f6p-1, 0x1.d3bc4063aad4p-1,
    0x1.e6f0d4c7211dbp-1, 0x1.f4cfc48c584f6p-1, 0x1.fd31f4681ea8ep-1, 0x1p0,
};
static constant double sinpi_low[] = {
    0, -0x1.c251ce8f175d7p-58, 0x1.f8aca25d9fee3p-57, -0x1.b22f309d2f01fp-56,
    0x1.f1fd67c776972p-56, 0x1.c77ce12cc1deep-61, -0x1.5b8361a2704e7p-59, 0x1.0bf1d4bbeb52bp-55,
    -0x1.ac78f6fdab64fp-56, 0x1.553aba2eb2953p-57, -0x1.7ceb1c639b7b6p-55, -0x1.99ed4cc4a04fp-55,
    -0x1.68c845f506a4dp-55, -0x1.a83885169f5e4p-55, 0x1.d8d9a9a91e2a1p-55, 0,
};
// pi cos(pi c)
static constant double sinpi_slope_high[] = {
    0x1.921fb54442d18p1, 0x1.8febc1b2185d9p1, 0x1.89562534cfc51p1, 0x1.7e713f0a49cfcp1,
    0x1.6f5bc60c8ff7cp1, 0x1.5c3fd0a0573dcp1, 0x1.45533edc861e8p1, 0x1.2ad6076858fe1p1,
    0x1.0d12d8d0102dp1, 0x1.d8b97cae4b814p0, 0x1.921fe2da35ac5p0, 0x1.471de1a0b6634p0,
    0x1.f10de3eeb9859p-1, 0x1.4e6cb89e7f347p-1, 0x1.504586a88d34dp-2, 0,
};
static constant double sinpi_slope_low[] = {
    0x1.1a62633145c07p-53, -0x1.ac5152ba17af8p-54, 0x1.9fff787864d59p-53, 0x1.308d7630eab7bp-54,
    -0x1.1d4725c9e0d23p-53, -0x1.df524fb50e791p-54, 0x1.ed13edd5f464bp-54, 0x1.ec346b0f2b3aap-53,
    -0x1.0c1d666b4d72bp-53, 0x1.cbf9f6ebecd44p-54, 0x1.e5069fe10b604p-54, 0x1.dc91a71c5ee8fp-54,
    -0x1.ca984021939cfp-55, -0x1.edb13f7ba363bp-55, -0x1.2bbaff4447b0ap-57, 0,
};
// -pi^2 sin(pi c) / 2
static constant double sinpi_bend_high[] = {
    0, -0x1.081b69fd674c1p-1, -0x1.06a812efa4d24p0, -0x1.8662b0476a687p0,
    -0x1.00eab846055bp1, -0x1.3bd3f06972c38p1, -0x1.7346e97c7ebdap1, -0x1.a6a8ec450d206p1,
    -0x1.d5691b25c3784p1, -0x1.ff05042581c88p1, -0x1.1183abf60361ep2, -0x1.2085ce9d46712p2,
    -0x1.2c5e99c06ad03p2, -0x1.34ecff2f1cc18p2, -0x1.3a18df7138e42p2, -0x1.3bd3cc9be45dep2,
};
static constant double sinpi_bend_low[] = {
    0, 0x1.e8ee7382b7fbap-56, -0x1.0f5f5b383a15cp-54, 0x1.2d9437f6b018cp-57,
    0x1.d856f3cf0d8a4p-54, 0x1.784d44a05225dp-59, 0x1.394e29ff4d4e7p-53, 0x1.f06ad5c19da3ap-56,
    -0x1.f494cd822a8fdp-53, 0x1.3505d8d49734ap-54, -0x1.30b114fdafdc2p-54, -0x1.9ee5d76c4ff72p-55,
    -0x1.b56ca1a84c7a7p-53, 0x1.02600d87296f3p-56, -0x1.dfde293176856p-52, -0x1.692b71366cc04p-52,
};
// (sin(pi x) / (pi x) - 1) / z, |x| up to 0.01667: 2^-54
static constant double near_sinpi_terms[] = {
    -0x1.a51a6625307d3p0, 0x1.9f9cb402bc3fbp-1, -0x1.86a8e46a45cb6p-3, 0x1.ac628dcaa2aa8p-6,
};
// (cos(pi x) - 1 + pi^2 z / 2) / z^2, |x| up to 0.01667: 2^-45
static constant double near_cospi_terms[] = {
    0x1.03c1f081b5abp2, -0x1.55d3c7defb7f4p0, 0x1.e1ef62c4191b9p-3,
};
// Relative to r^3
static constant double near_sinpi_error = 0x1.4p-47;

// ---- The inverse sine and tangent ----
// pi / 32, with a first piece of 48 bits
static constant double short_angle_step[] = {
    0x1.921fb54442d2p-4, -0x1.ee59d9cceba4p-54,
};
// The same in half turns
static constant double half_turn_step[] = {
    0x1p-5, 0,
};
// The c of asin x = x + c x^3 + x^5 Q(z)
static constant double near_asin_cubic[] = {
    0x1.5555555555555p-3, 0x1.5555555555555p-57,
};
// Q(z), |x| up to 5.6e-2: 2^-56
static constant double near_asin_terms[] = {
    0x1.3333333333334p-4, 0x1.6db6db6db22fbp-5, 0x1.f1c71cced7013p-6, 0x1.6e8a5e879e23ap-6,
    0x1.1e1bec3535507p-6,
};
// Relative to x^5 Q(z)
static constant double near_asin_error = 0x1.8p-48;
// The c0, c1 and c2 of asin x = x (c0 + c1 z + c2 z^2 + z^3 Q(z))
static constant double quick_asin_pairs[] = {
    0x1p0, 0, 0x1.5555555555555p-3, 0x1.5555555555555p-57,
    0x1.3333333333333p-4, 0x1.999999999999ap-59,
};
// Q(z), |x| up to 1/2: 2^-58
static constant double quick_asin_terms[] = {
    0x1.6db6db6db6db7p-5, 0x1.f1c71c71c72e7p-6, 0x1.6e8ba2e8a7f5dp-6, 0x1.1c4ec4f38e73bp-6,
    0x1.c999969967ee9p-7, 0x1.7a87e673b89fbp-7, 0x1.3fd6bfaf1c41ap-7, 0x1.13577f0a61036p-7,
    0x1.d77825d1ce08ap-8, 0x1.da20fb495b398p-8, 0x1.168f0b5d2c241p-9, 0x1.0a3689a0bea7p-6,
    -0x1.0dbef55bc72bap-6, 0x1.97990527640e8p-6,
};
// Relative to x z^3
static constant double quick_asin_error = 0x1.ep-56;
// The c0, c1 and c2 of asin(x) / pi = x (c0 + c1 z + c2 z^2 + z^3 Q(z))
static constant double quick_asinpi_pairs[] = {
    0x1.45f306dc9c883p-2, -0x1.6b01ec5417056p-56, 0x1.b2995e7b7b604p-5, -0x1.e40290701eb1ep-59,
    0x1.8723a1d588a36p-6, 0x1.7f974ace4ac65p-60,
};
// Q(z), |x| up to 1/2: 2^-59
static constant double quick_asinpi_terms[] = {
    0x1.d1a452f204304p-7, 0x1.3ce52a3a0a01ap-7, 0x1.d2b33e302604p-8, 0x1.69fde66d012f5p-8,
    0x1.2351329f52f0cp-8, 0x1.e1f5e0b60cdfep-9, 0x1.973b42c3eab2fp-9, 0x1.5e9377b7188a9p-9,
    0x1.2c258dd92e918p-9, 0x1.2dd6fc8401cacp-9, 0x1.62ac0aac79fffp-11, 0x1.52f3f5a0667ddp-8,
    -0x1.577380fb58c35p-8, 0x1.037c1a5bdea1ep-7,
};
// Relative to x z^3
static constant double quick_asinpi_error = 0x1.4p-57;
// The c of atan x = x + c x^3 + x^5 Q(z)
static constant double near_atan_cubic[] = {
    -0x1.5555555555555p-2, -0x1.5555555555555p-56,
};
// Q(z), |x| up to 5.8e-2: 2^-53
static constant double near_atan_terms[] = {
    0x1.9999999999998p-3, -0x1.249249248b018p-3, 0x1.c71c713fd05dap-4, -0x1.745b5f12a08f4p-4,
    0x1.38ca9d6ba9d31p-4,
};
// Relative to x^5 Q(z)
static constant double near_atan_error = 0x1.8p-48;
// (atan x - x) / x^3, |x| up to 0.058: 2^-55
static constant double quick_atan_terms[] = {
    -0x1.5555555555555p-2, 0x1.9999999999976p-3, -0x1.2492492473bfdp-3, 0x1.c71c709865652p-4,
    -0x1.745a70c9c2b7cp-4, 0x1.38561e70b7579p-4,
};
// Relative to x^3
static constant double quick_atan_error = 0x1.2p-51;
// The doubles nearest to tan(j pi/32), and by how much their angles exceed j pi/32
static constant double tan_nodes[] = {
    0, 0x1.936bb8c5b2da2p-4, 0x1.975f5e0553158p-3, 0x1.36a08355c63dcp-2,
    0x1.a827999fcef32p-2, 0x1.11ab7190834ecp-1, 0x1.561b82ab7f99p-1, 0x1.a43002ae4285p-1,
    0x1p0, 0x1.37efd8d87607ep0, 0x1.7f218e25a7461p0, 0x1.def13b73c1406p0,
    0x1.3504f333f9de6p1, 0x1.a5f59e90600ddp1, 0x1.41bfee2424771p2, 0x1.44e6c595afdccp3,
};
static constant double tan_offsets[] = {
    0, -0x1.840cac0d81db5p-58, -0x1.dc82ac14e3e1cp-61, 0x1.af540d9fb4926p-57,
    -0x1.c3dea4dbad538p-57, 0x1.798826fa27774p-55, -0x1.05b4c3c4cbee8p-55, 0x1.f95a531b3a97p-57,
    0, 0x1.3b711bf765b58p-57, -0x1.8d16529514246p-56, -0x1.e302db3c6823fp-58,
    -0x1.52afdbd5a8c74p-56, 0x1.285d367c55ddcp-57, -0x1.4bcfaaa95cb2cp-60, -0x1.7c22045771848p-58,
};

// ---- Roots ----
// Relative to the step
static constant double inverse_root_error = 0x1.ap-51;
// Relative to the root
static constant double cube_root_error = 0x1.cp-87;
// Relative to the root
static constant double hypotenuse_error = 0x1.4p-102;

// ---- Numbers of 256 bits: four words and an exponent ----
static constant ulong big_ln_2[] = {
    12786308645202655659U, 14547668686819489455U, 4680158270178506285U, 9947632833883994668U,
    0,
};
static constant ulong big_ln_10[] = {
    10618799479599967254U, 16885919335239060008U, 16325527732095940878U, 9495310408084368755U,
    2,
};
static constant ulong big_half_turn[] = {
    14488038916154245684U, 14179128828124470481U, 2955010104097229940U, 147421033984662306U,
    2,
};
static constant ulong big_inverse_factorials[] = {
    9223372036854775808U, 0U, 0U, 0U,
    1, 9223372036854775808U, 0U, 0U,
    0U, 1, 9223372036854775808U, 0U,
    0U, 0U, 0, 12297829382473034410U,
    12297829382473034410U, 12297829382473034410U, 12297829382473034411U, -2,
    12297829382473034410U, 12297829382473034410U, 12297829382473034410U, 12297829382473034411U,
    -4, 9838263505978427528U, 9838263505978427528U, 9838263505978427528U,
    9838263505978427529U, -6, 13117684674637903371U, 6968769983401386166U,
    819855292164868960U, 13117684674637903371U, -9, 14991639628157603853U,
    58561092297490640U, 936977476759850240U, 14991639628157603853U, -12,
    14991639628157603853U, 58561092297490640U, 936977476759850240U, 14991639628157603853U,
    -15, 13325901891695647869U, 6200968995500953329U, 15180336481116184804U,
    5127348970046958262U, -18, 10660721513356518295U, 8650124011142672987U,
    1076222740667216873U, 15169925620263297579U, -21, 15506504019427662975U,
    4197114891794091792U, 1565414895515951816U, 8649532484957849849U, -25,
    10337669346285108650U, 2798076594529394528U, 1043609930343967877U, 11915269681208417105U,
    -28, 12723285349273979877U, 2024806264520058525U, 11217305184728488258U,
    475144166326089040U, -32, 14540897542027405573U, 15490310069244032326U,
    7549279047201257547U, 8448769364533909595U, -36, 15510290711495899278U,
    14063431530699027599U, 6822781378767371276U, 4092888902513623137U, -40,
    15510290711495899278U, 14063431530699027599U, 6822781378767371276U, 4092888902513623137U,
    -44, 14597920669643199321U, 3470247519282263355U, 11846954260519158735U,
    4937233324348677754U, -48, 12975929484127288285U, 9233579152820751299U,
    4381711318113846114U, 16686481226338525747U, -52, 10927098512949295398U,
    5833883068300679871U, 6602505963734220667U, 13080892397247729492U, -56,
    17483357620718872637U, 5644864094539177470U, 17942707171458573714U, 13550730206112546540U,
    -61, 13320653425309617247U, 8692930756246409410U, 4886470190773412536U,
    17351696947022721789U, -65, 9687747945679721634U, 9676084927035488955U,
    15292633640195832873U, 7588485759550283588U, -69, 13478605837467438795U,
    15868476082011491366U, 13256384163007440686U, 8953828528616955286U, -74,
    17971474449956585061U, 2711224035639103539U, 11526264192773403709U, 18087352729392457586U,
    -79, 11501743647972214439U, 2473053145757408329U, 18444855527600709343U,
    18216733613346611437U, -83, 14155992182119648540U, 8719678971304364595U,
    12768498455818806783U, 18163654276339779088U, -88, 16777472215845509381U,
    5551945132065659472U, 4201631311364777453U, 347698909550993731U, -93,
    9587126980483148217U, 16348785842401485138U, 7671430484696887577U, 13374930858107390429U,
    -97, 10578898737084853205U, 17403944927004757683U, 4012364379114949695U,
    12850260525458890996U, -102, 11284158652890510086U, 6266378539665373784U,
    14118118843701040537U, 5098463992758359641U, -107, 11648163770725687831U,
    1113013438900193437U, 12788373250880794914U, 6453043094054406831U, -112,
    11648163770725687831U, 1113013438900193437U, 12788373250880794914U, 6453043094054406831U,
    -117, 11295189111006727593U, 13936107386064420520U, 7928908831469970434U,
    5139511844312785314U, -122, 10630766222123978911U, 14201438955925898820U,
    3122092059334195322U, 11347803173603639689U, -127, 9719557688799066433U,
    11403023267671431639U, 17084829596824346970U, 2996436700668078498U, -132,
    17279213668976118104U, 3874935521451832590U, 1678095168583980988U, 13525551500614162492U,
    -138, 14944184794790156198U, 4348416887402101246U, 6436932057615754264U,
    15686259475927827370U, -143, 12584576669296973640U, 11428874883584738572U,
    1537049296158624303U, 16122125465051257514U, -148, 10325806497884696320U,
    9377538366018247033U, 9302057095644573210U, 2822555006667438587U, -153,
    16521290396615514112U, 15004061385629195253U, 11193942538289406813U, 826739195925991416U,
    -159, 12894665675407230527U, 1362313430361330754U, 15035623859931579040U,
    645259860234920130U, -164, 9824507181262651830U, 2794785858723828348U,
    914716803542411678U, 9275790404802582773U, -169, 14622522316297900398U,
    6733645567455402883U, 932444915186158042U, 936006132466947651U, -175,
    10634561684580291198U, 14959057180172775705U, 9063025426367002037U, 15773522338465595068U,
    -180, 15124709951403080816U, 1598576533177759279U, 11659853223696877234U,
    18334177531660057071U, -186, 10521537357497795350U, 5924247346656585137U,
    15329493401849391317U, 10348113403714446013U, -191, 14327199805954444732U,
    6497124550876239199U, 1642491874608362024U, 4671434044014793745U, -197,
};

// clang-format on
#endif
