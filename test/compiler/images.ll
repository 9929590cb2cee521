; A call of an image builtin becomes one of the library's, with the image's kind and the sampler's bits.
; RUN: %compile --passes=image-calls < %s | FileCheck %s --check-prefix=CALLS
; CALLS-LABEL: @calls(
; CALLS-NEXT: call <4 x i32> @demicl_image_read_imagei_float4(i32 4, ptr %volume, i32 18, <4 x float>
; CALLS-NEXT: call float @demicl_image_read_imagef_depth_int2(i32 2, ptr %depth, i32 0, double
; CALLS-NEXT: call <4 x i32> @demicl_image_get_image_dim_3d(i32 4, ptr %volume)
define spir_kernel void @calls(ptr %volume, ptr %depth) {
  %sampler = call ptr @__translate_sampler_initializer(i32 18)
  %a = call <4 x i32> @_Z12read_imageui14ocl_image3d_ro11ocl_samplerDv4_f(ptr %volume, ptr %sampler, <4 x float> zeroinitializer)
  %b = call float @_Z11read_imagef20ocl_image2d_depth_rwDv2_i(ptr %depth, double 0.0)
  %c = call <4 x i32> @_Z13get_image_dim14ocl_image3d_ro(ptr %volume)
  ret void
}

declare ptr @__translate_sampler_initializer(i32)
declare <4 x i32> @_Z12read_imageui14ocl_image3d_ro11ocl_samplerDv4_f(ptr, ptr, <4 x float>)
declare float @_Z11read_imagef20ocl_image2d_depth_rwDv2_i(ptr, double)
declare <4 x i32> @_Z13get_image_dim14ocl_image3d_ro(ptr)

; What is known is followed through variables and calls. A function is inlined only for a known
; format, and an image that may be either of two has none.
; RUN: %compile --passes=images --formats=279974098,280301790 < %s | FileCheck %s
; CHECK-LABEL: @known(
; CHECK: store i32 13807618, ptr %out
; CHECK: call i32 @image.read_facts.92000002(
; CHECK-LABEL: @apart(
; CHECK: ret i32 -1830898430
define spir_kernel void @known(ptr %bytes, ptr %floats, ptr %out, i32 %sampler, i1 %which) !kernel_arg_base_type !0 !kernel_arg_access_qual !1 {
  %variable = alloca ptr
  store ptr %bytes, ptr %variable
  %image = load ptr, ptr %variable
  %a = call i32 @demicl_image_read_facts(i32 2, ptr %image, i32 %sampler)
  store i32 %a, ptr %out
  %either = select i1 %which, ptr %bytes, ptr %floats
  %b = call i32 @demicl_image_read_facts(i32 2, ptr %either, i32 18)
  %c = call i32 @apart(ptr %floats, i32 18)
  ret void
}

define internal i32 @apart(ptr %image, i32 %sampler) {
  %a = call i32 @demicl_image_read_facts(i32 2, ptr %image, i32 %sampler)
  ret i32 %a
}

define internal i32 @demicl_image_read_facts(i32 %facts, ptr %image, i32 %sampler) noinline {
  ret i32 %facts
}

!0 = !{!"image2d_t", !"image2d_t"}
!1 = !{!"read_only", !"read_only"}
