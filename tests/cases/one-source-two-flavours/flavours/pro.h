#define QUOTA quota_pro
#define PRO 1
