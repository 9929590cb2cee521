// Conversion and ramp, whose kernels serve every family.
#include "family.h"

extern const char convert_source[], ramp_source[];

demicl_status demicl_convert(const demicl_call *call, demicl_type x_type, demicl_vector x,
                             demicl_type y_type, demicl_vector y, demicl_rounding rounding) {
  bool widens = x_type == DEMICL_HALF;
  demicl_type wide = widens ? y_type : x_type;
  bool is_pair =
      (wide == DEMICL_FLOAT || wide == DEMICL_DOUBLE) && (widens || y_type == DEMICL_HALF);
  struct job job;
  start_job(&job, call, is_pair ? wide : DEMICL_FLOAT);
  if (!is_pair)
    FAIL(&job, DEMICL_INVALID_ARGUMENT,
         "x_type, y_type: one must be half, and the other float or double");
  if ((unsigned)rounding > DEMICL_TOWARD_NEGATIVE)
    FAIL(&job, DEMICL_INVALID_ARGUMENT, "rounding: %d is not a demicl_rounding", (int)rounding);
  require_equal(&job, "y.length", y.length, "x.length", x.length);
  struct vector from = take_vector(&job, "x", x_type, x, INPUT);
  struct vector to = take_vector(&job, "y", y_type, y, OUTPUT);

  if (!failed(&job) && to.length) {
    struct elementwise_plan plan = job.handle->family->plan_elementwise(&job, to.length);
    cl_int mode = (cl_int)rounding;
    const struct argument arguments[] = {
        ARGUMENT(to.length), ARGUMENT(plan.run), ARGUMENT(from.buffer), ARGUMENT(from.view),
        ARGUMENT(to.buffer), ARGUMENT(to.view),  ARGUMENT(mode)};
    struct kernel_name name = name_kernel(&job, convert_source, widens ? "widen" : "narrow",
                                          (struct width){"LANES", plan.lanes});
    add_step(&job, name, plan.grid, arguments, sizeof arguments / sizeof *arguments - widens);
  }
  return finish_job(&job);
}

demicl_status demicl_ramp(const demicl_call *call, demicl_type type, demicl_scalar start,
                          demicl_scalar step, demicl_vector x) {
  struct job job;
  start_job(&job, call, type);
  struct number first = take_number(&job, "start", start), rise = take_number(&job, "step", step);
  struct vector output = take_vector(&job, "x", job.type, x, OUTPUT);

  if (!failed(&job) && output.length) {
    struct elementwise_plan plan = job.handle->family->plan_elementwise(&job, output.length);
    const struct argument arguments[] = {ARGUMENT(output.length), ARGUMENT(plan.run),
                                         NUMBER_ARGUMENT(first),  NUMBER_ARGUMENT(rise),
                                         ARGUMENT(output.buffer), ARGUMENT(output.view)};
    struct kernel_name name =
        name_kernel(&job, ramp_source, "ramp", (struct width){"LANES", plan.lanes});
    ADD_STEP(&job, name, plan.grid, arguments);
  }
  return finish_job(&job);
}
